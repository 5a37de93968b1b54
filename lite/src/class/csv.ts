/** The report as a file for a spreadsheet. */

// Without this mark, Excel reads accents in the computer's own encoding.
const BYTE_ORDER_MARK = "\ufeff";
// Where the separator is a semicolon, as in France, a cell may also start after one.
const FORMULA = /(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;
const NUMBER_DATE_OR_TRUTH =
  /^\s*(?:[(.,$€£]*\d[^\p{L}]*(?:e[+-]?\d+)?|true|false|vrai|faux)\s*$/iu;

/** An apostrophe makes text of what a spreadsheet would compute or convert. */
function cell(text: string): string {
  const inert = NUMBER_DATE_OR_TRUTH.test(text) ? `'${text}` : text;
  return `"${inert.replace(FORMULA, "$1'").replaceAll('"', '""')}"`;
}

export function toCsv(rows: string[][]): string {
  return BYTE_ORDER_MARK + rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("");
}
