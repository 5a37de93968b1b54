import { expect, test } from "vitest";
import { toCsv } from "../src/class/csv";

test.each([
  ["Zoé", '"Zoé"'],
  ["01-anne-marie.json", '"01-anne-marie.json"'],
  ['a, "b"', '"a, ""b"""'],
  ["=1+1", `"'=1+1"`],
  [" @SUM(A1)", `"' @SUM(A1)"`],
  ["a;-1+1", `"a;'-1+1"`],
  ["007", `"'007"`],
  ["3/4", `"'3/4"`],
  ["12e3", `"'12e3"`],
  ["Vrai", `"'Vrai"`],
  ["", '""'],
])("%s stays text", (text, written) => {
  expect(toCsv([[text, "passed"]])).toBe(`\ufeff${written},"passed"\r\n`);
});
