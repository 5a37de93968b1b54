/** Printed text as a terminal shows it: after "\r", what comes next writes over the line. */
export class TerminalText {
  readonly node = document.createTextNode("");
  private lineStart = 0;
  private cursor = 0;

  write(text: string): void {
    text.split("\r").forEach((part, index) => {
      if (index > 0) this.cursor = this.lineStart;
      const lineEnd = part.indexOf("\n");
      this.overwrite(lineEnd < 0 ? part : part.slice(0, lineEnd));
      if (lineEnd < 0) return;
      this.node.appendData(part.slice(lineEnd));
      this.cursor = this.node.length;
      this.lineStart = this.cursor - (part.length - part.lastIndexOf("\n") - 1);
    });
  }

  private overwrite(text: string): void {
    // Counted in characters, so that no emoji is cut in two.
    const ahead = [...this.node.substringData(this.cursor, 2 * text.length)];
    const covered = ahead.slice(0, [...text].length).join("");
    this.node.replaceData(this.cursor, covered.length, text);
    this.cursor += text.length;
  }
}
