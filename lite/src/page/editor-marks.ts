/** What the editor marks in the code, as the book's static HTML does (`templates.py`). */

import type { Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const indentation = Decoration.mark({ class: "code-indent" });

function* lineMarks(doc: Text) {
  for (let number = 1; number <= doc.lines; number++) {
    const { from, text } = doc.line(number);
    const depth = text.search(/[^ ]|$/);
    const attributes = { class: "code-line", style: `--indent: ${depth}` };
    yield Decoration.line({ attributes }).range(from);
    if (depth > 0) yield indentation.range(from, from + depth);
  }
}

/** A line that does not fit wraps under its own indentation. */
export const wrapping = [
  EditorView.lineWrapping,
  EditorView.decorations.compute(["doc"], ({ doc }) => Decoration.set([...lineMarks(doc)], true)),
];

const blank = Decoration.mark({ class: "syntax-blank" });

function blanksIn(doc: Text) {
  return [...doc.toString().matchAll(/\b____\b/g)].map(({ index }) =>
    blank.range(index, index + 4),
  );
}

/** A `____` stands out, and a click selects it whole, so that typing replaces it. */
export const blanks = [
  EditorView.decorations.compute(["doc"], ({ doc }) => Decoration.set(blanksIn(doc))),
  EditorView.domEventHandlers({
    click(event, view) {
      const isOnBlank = (event.target as Element).closest(".syntax-blank");
      // A finger may land just beside it. A drag that ends there keeps what it selected.
      if (event.shiftKey || !(isOnBlank || view.state.selection.main.empty)) return;
      const at = view.posAtCoords(event, false);
      const hit = blanksIn(view.state.doc).find(({ from, to }) => from <= at && at <= to);
      if (hit) view.dispatch({ selection: { anchor: hit.from, head: hit.to } });
    },
  }),
];
