import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { adopt, compose, type Notebook, originsOf, sourceOf } from "../src/saved/lesson-notebook";
import { edits } from "../src/saved/work";
import { forgetAll } from "./saved";

/** Ids that start with "text" are prose. */
function notebook(revision: string, sources: Record<string, string>): Notebook {
  const cells = Object.entries(sources).map(([id, source]) => {
    return { id, source, cell_type: id.startsWith("text") ? "markdown" : "code", metadata: {} };
  });
  return { cells, metadata: { petit_agent: { language: "en", slug: "a", revision } } };
}

function opened(old: Notebook, mine: Notebook, published: Notebook): string[] {
  const stored = adopt(mine, published, originsOf(old)).notebook;
  return compose(published, stored).cells.map(sourceOf);
}

beforeEach(forgetAll);

test("an update replaces only what the reader left alone", () => {
  const old = notebook("1", { text: "old", a: "old a", b: "old b", gone: "x", cut: "cut" });
  const mine = notebook("1", { text: "old", a: "my a", own: "own", b: "old b", gone: "x" });
  const published = notebook("2", { text: "new", a: "new a", b: "new b", c: "c", cut: "cut" });
  expect(opened(old, mine, published)).toEqual(["new", "my a", "own", "new b", "c"]);
  expect(edits.entries()).toEqual([["en/a/a", { text: "my a", base: "" }]]);
});

test("whatever was written, on either side, is there exactly once", async () => {
  const ids = fc.shuffledSubarray(["text1", "text2", "a", "b", "c"]);
  await fc.assert(
    fc.asyncProperty(
      ids,
      ids,
      ids,
      ids,
      ids,
      async (before, after, updated, inNotebook, inPage) => {
        await forgetAll();
        const cells = (all: string[], label: (id: string) => string) =>
          Object.fromEntries(all.map((id) => [id, `${label(id)} ${id}`]));
        const old = notebook(
          "1",
          cells(before, () => "old"),
        );
        const mine = notebook(
          "1",
          cells(before, (id) => (inNotebook.includes(id) ? "mine" : "old")),
        );
        const published = notebook(
          "2",
          cells(after, (id) => (updated.includes(id) ? "new" : "old")),
        );
        const edited = inPage.filter((id) => after.includes(id) && !id.startsWith("text"));
        for (const id of edited) edits.set(`en/a/${id}`, { text: `page ${id}`, base: "" });

        const written = [
          ...mine.cells.map(sourceOf).filter((text) => text.startsWith("mine")),
          ...edited.map((id) => `page ${id}`),
        ];
        const shown = opened(old, mine, published).filter((text) => /^(mine|page)/.test(text));
        expect(shown.sort()).toEqual(written.sort());
      },
    ),
  );
});
