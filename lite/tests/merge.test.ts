import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { exportArchive } from "../src/saved/archive";
import { savedFiles, storeFiles } from "../src/saved/files";
import { MAX_FILES } from "../src/saved/limits";
import { merge } from "../src/saved/merge";
import { edits, passed, passedCode, quizzes } from "../src/saved/work";
import { archiveOf, forgetAll } from "./saved";

const MINE = { text: "mine", base: "" };
const THEIRS = {
  edits: { "en/a/cell": { text: "theirs", base: "" }, "en/a/same": MINE },
  passed: { loop: { code: "theirs" } },
  files: { "notes.txt": btoa("\x02") },
};

beforeEach(async () => {
  await forgetAll();
  edits.set("en/a/cell", MINE);
  edits.set("en/a/same", MINE);
  await storeFiles(new Map([["notes.txt", Uint8Array.of(1)]]));
});
afterEach(() => vi.restoreAllMocks());

test("present work wins, and what differs is named", async () => {
  const outcome = await merge(await archiveOf(THEIRS), false);
  expect(outcome).toEqual({ added: 1, conflicts: ["notes.txt", "en/a/cell"] });
  expect(edits.get("en/a/cell")).toEqual(MINE);
  expect((await savedFiles()).get("notes.txt")).toEqual(Uint8Array.of(1));
});

test("on request the file wins, and a second import adds nothing", async () => {
  const archive = await archiveOf(THEIRS);
  expect(await merge(archive, true)).toEqual({ added: 3, conflicts: [] });
  expect(edits.get("en/a/cell")).toEqual({ text: "theirs", base: "", held: "imported" });
  expect(edits.get("en/a/same")).toEqual(MINE);
  expect((await savedFiles()).get("notes.txt")).toEqual(Uint8Array.of(2));
  expect(await merge(archive, false)).toEqual({ added: 0, conflicts: [] });
});

test("imported code is kept from Python", async () => {
  await merge(await archiveOf(THEIRS), false);
  expect(passed.get("loop")?.code).toBe("theirs");
  expect(passedCode()).toEqual({});
});

test("storage that fills up halfway leaves everything as it was", async () => {
  const before = await exportArchive();
  vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(() => {
    throw new DOMException("", "QuotaExceededError");
  });
  await expect(merge(await archiveOf(THEIRS), true)).rejects.toThrow("storage is full");
  expect(await exportArchive()).toEqual(before);
});

test("files that fit alone, but not beside the present ones, are refused", async () => {
  const before = await exportArchive();
  const files = Object.fromEntries(Array.from({ length: MAX_FILES }, (_, n) => [n, ""]));
  const archive = await archiveOf({ ...THEIRS, files });
  await expect(merge(archive, true)).rejects.toThrow(`at most ${MAX_FILES} files`);
  expect(await exportArchive()).toEqual(before);
});

test("a right answer beats a wrong one, whichever side holds it", async () => {
  quizzes.set("a/here", { right: true });
  quizzes.set("a/there", { right: false });
  const theirs = { "a/here": { right: false }, "a/there": { right: true } };
  await merge(await archiveOf({ quizzes: theirs }), false);
  expect(quizzes.entries().map(([, { right }]) => right)).toEqual([true, true]);
});
