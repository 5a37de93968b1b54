import fc from "fast-check";
import { expect, test } from "vitest";
import { exportArchive } from "../src/saved/archive";
import { changeFiles, savedFiles, storeFiles } from "../src/saved/files";
import { MAX_IMPORT_BYTES, MAX_WORKSPACE_BYTES } from "../src/saved/limits";
import { merge } from "../src/saved/merge";
import { clearJupyterLite, entryAt, storeEntries } from "../src/saved/notebooks";
import { Refusal } from "../src/saved/text-file";
import { done, edits, passed } from "../src/saved/work";
import { archiveOf, EMPTY, forgetAll, readText } from "./saved";

const id = fc.oneof(fc.stringMatching(/^[a-z][\w.-]{0,8}$/), fc.constant("__proto__"));
const path = (depth: number) =>
  fc.array(id, { minLength: depth, maxLength: depth }).map((parts) => parts.join("/"));
const code = fc.oneof(fc.string({ unit: "binary" }), fc.constant('\r\n\0"\\\ud83d'));
const work = fc.record({
  edits: fc.map(path(3), fc.record({ text: code, base: code })),
  passed: fc.map(id, fc.record({ code })),
  done: fc.array(id),
  files: fc.map(fc.oneof(path(1), path(2)), fc.option(fc.uint8Array())),
});

test("any work comes back whole from its export, with its code held", async () => {
  const held = <Value>(records: Map<string, Value>) =>
    new Map([...records].map(([key, value]) => [key, { ...value, held: "imported" }]));
  await fc.assert(
    fc.asyncProperty(work, async (mine) => {
      await forgetAll();
      for (const [key, edit] of mine.edits) edits.set(key, edit);
      for (const [key, pass] of mine.passed) passed.set(key, pass);
      for (const lesson of mine.done) done.set(lesson, true);
      await storeFiles(mine.files);
      const { text: exported } = await exportArchive();

      await forgetAll();
      await merge(await readText(exported), false);
      expect(new Map(edits.entries())).toEqual(held(mine.edits));
      expect(new Map(passed.entries())).toEqual(held(mine.passed));
      expect(new Set(done.keys())).toEqual(new Set(mine.done));
      expect(await savedFiles()).toEqual(mine.files);
    }),
  );
});

test("a file that is cut short anywhere is refused", async () => {
  const whole = JSON.stringify({ ...EMPTY, passed: { loop: { code: "print('é')" } } });
  for (let length = 0; length < whole.length; length++) {
    await expect(readText(whole.slice(0, length))).rejects.toThrow(Refusal);
  }
});

test("a section that holds something else is refused by its name", async () => {
  const name = fc.constantFrom("edits", "passed", "quizzes", "done", "places", "files");
  const notARecord = fc.oneof(fc.integer(), fc.constant(false), fc.array(fc.jsonValue()));
  const content = fc.oneof(notARecord, fc.dictionary(fc.string(), notARecord, { minKeys: 1 }));
  await fc.assert(
    fc.asyncProperty(name, content, async (name, content) => {
      await expect(archiveOf({ [name]: content })).rejects.toThrow(`in this part: ${name}`);
    }),
  );
});

test.each(["../a", "/a", "a/../../b", "a//b", "a/.", "a\0", ""])("%j is no path", async (path) => {
  await expect(archiveOf({ files: { [path]: "" } })).rejects.toThrow("in this part: files");
});

test("an export can always be read back, and names what it leaves out", async () => {
  await forgetAll();
  for (let count = 0; count <= 5000; count++) done.write(`lesson-${count}`, true);
  const file = (path: string, size: number) =>
    [path, entryAt(path, { format: "text", content: "x".repeat(size) })] as const;
  await storeEntries(new Map([file("small.txt", 1), file("huge.txt", MAX_IMPORT_BYTES)]));
  await changeFiles(new Map([["large", new Uint8Array(MAX_WORKSPACE_BYTES + 1)]]));

  const { text, leftOut } = await exportArchive();
  expect(leftOut).toEqual(["workspace/large", "huge.txt"]);
  const archive = await readText(text);
  expect([archive.done.size, ...archive.notebooks.keys()]).toEqual([5001, "small.txt"]);
  await clearJupyterLite();
}, 30_000);
