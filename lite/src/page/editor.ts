import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { element } from "../base/dom";
import { t } from "../base/language";
import { blanks, wrapping } from "./editor-marks";

const INDENT = "    ";
const OPEN_ALL_MILLISECONDS = 1500;

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool], color: "var(--syntax-keyword)" },
  { tag: [tags.string, tags.escape], color: "var(--syntax-string)" },
  { tag: tags.number, color: "var(--syntax-number)" },
  { tag: tags.comment, color: "var(--syntax-comment)" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "var(--syntax-definition)",
  },
]);

// The measures of the <pre> that the editor replaces, so that nothing moves.
const look = EditorView.theme({
  "&": { fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-code)", lineHeight: "var(--code-leading)" },
  ".cm-content": { padding: "var(--code-padding)", caretColor: "var(--ink) !important" },
  // Too tall a guess at its height would cover the Run button.
  "[data-source][style] & .cm-content": { maxHeight: "var(--held)", overflow: "clip" },
  ".cm-line": { padding: "0 0 0 var(--hang)" },
  ".cm-gutters": { border: "0", background: "var(--surface)", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { width: "var(--gutter-width)", padding: "0" },
});

// Some phones type curly quotes whatever the field asks for, and Python refuses them.
const straightQuotes = EditorView.inputHandler.of((view, from, to, text) => {
  if (!/^([‘’“”]|«\s|\s»)$/.test(text)) return false;
  const insert = /[‘’]/.test(text) ? "'" : '"';
  const selection = { anchor: from + 1 };
  view.dispatch({ changes: { from, to, insert }, selection, userEvent: "input.type" });
  return true;
});

const byThePage = Annotation.define<boolean>();

const isDrawnToTheEnd = ({ viewport, state }: EditorView) => viewport.to === state.doc.length;

interface EditorEvents {
  onEdit(): void;
  onRun(): void;
}

/** A Python editor in place of a cell's static code. */
export class Editor {
  private opened?: EditorView;
  // Someone who only tabs through the page is never held: Tab indents after a click or a key.
  private tabIndents = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly initial: string,
    private readonly label: string,
    private readonly events: EditorEvents,
  ) {
    this.followFocus(host);
    // Making every editor of a lesson at once would hold up Python's start.
    const open = () => {
      observer.disconnect();
      if (!this.opened) this.open();
    };
    const observer = new IntersectionObserver(
      (seen) => seen.some((one) => one.isIntersecting) && open(),
    );
    observer.observe(host);
    host.addEventListener("focusin", open);
    setTimeout(open, OPEN_ALL_MILLISECONDS);
    if (initial !== host.textContent || host.contains(document.activeElement)) open();
  }

  private get view(): EditorView {
    return this.opened ?? this.open();
  }

  private open(): EditorView {
    const { host, initial: text, label, events } = this;
    const help = element(
      "p",
      { class: "editor-help", id: `${host.parentElement?.id}-keys` },
      t("Shift+Enter runs. Esc, then Tab, leaves the editor."),
    );
    const run = () => {
      events.onRun();
      return true;
    };
    const view = new EditorView({
      doc: text,
      extensions: [
        pythonLanguage,
        syntaxHighlighting(colours),
        highlightSpecialChars({ addSpecialChars: /[\u00a0\u202f]/ }),
        look,
        wrapping,
        // A check's verdict names a line.
        host.closest("[data-exercise]") ? [lineNumbers(), blanks] : [],
        history(),
        indentUnit.of(INDENT),
        indentOnInput(),
        straightQuotes,
        EditorState.phrases.of({ "Control character": t("Invisible character") }),
        keymap.of([
          { key: "Shift-Enter", run },
          { key: "Mod-Enter", run },
          {
            key: "Tab",
            run: (view) => this.tabIndents && indentMore(view),
            shift: (view) => this.tabIndents && indentLess(view),
          },
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        EditorView.contentAttributes.of({
          "aria-label": label,
          "aria-describedby": help.id,
          tabindex: "0",
        }),
        EditorView.updateListener.of(({ docChanged, view }) => {
          if (docChanged || isDrawnToTheEnd(view)) host.removeAttribute("style");
        }),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (!docChanged || transactions.some((change) => change.annotation(byThePage))) return;
          this.tabIndents = true;
          events.onEdit();
        }),
      ],
    });
    // Far from the screen, the editor only guesses the height of a long cell's last lines.
    if (!isDrawnToTheEnd(view) && text === host.textContent) {
      host.style.cssText = `--held: ${host.offsetHeight}px; height: var(--held); overflow: clip`;
    }
    const hadFocus = host.contains(document.activeElement);
    host.replaceChildren(view.dom);
    host.after(help);
    this.opened = view;
    if (hadFocus) view.focus();
    return view;
  }

  get text(): string {
    return this.opened?.state.doc.toString() ?? this.initial;
  }

  /** Change the text as one step of the undo history, without reporting an edit. */
  replace(insert: string): void {
    if (insert === this.text) return;
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert },
      annotations: [byThePage.of(true), isolateHistory.of("full")],
    });
  }

  focus(): void {
    this.view.focus();
  }

  private followFocus(host: HTMLElement): void {
    host.addEventListener("click", () => {
      this.tabIndents = true;
      if (!this.view.hasFocus) this.focus();
    });
    host.addEventListener("keydown", ({ key }) => {
      if (!["Tab", "Shift"].includes(key)) this.tabIndents = key !== "Escape";
    });
    host.addEventListener("focusout", () => {
      // Switching windows is not leaving the editor.
      if (document.hasFocus()) this.tabIndents = false;
    });
  }
}
