import { expect, test } from "vitest";
import { TerminalText } from "../src/page/terminal";

test.each([
  ["3...\r2...\r", "2..."],
  ["3...\rGo\n", "Go..\n"],
  ["a\r\nb\r\n", "a\nb\n"],
  ["kept\nalso\nold\rnew\nx", "kept\nalso\nnew\nx"],
  ["😀😀\ra", "a😀"],
  ["abc\r😀", "😀bc"],
])("%j shows as %j, however it is cut", (printed, shown) => {
  for (const writes of [[printed], [...printed]]) {
    const terminal = new TerminalText();
    for (const text of writes) terminal.write(text);
    expect(terminal.node.data).toBe(shown);
  }
});
