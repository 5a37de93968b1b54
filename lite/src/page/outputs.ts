import stripAnsi from "strip-ansi";
import { element, notice, textBlock } from "../base/dom";
import { t } from "../base/language";
import { sanitise } from "../base/sanitise";
import type { Output } from "../kernel/kernel";
import { DOWNLOAD, downloadOffer } from "./download-offer";
import { TerminalText } from "./terminal";

type Bundle = Record<string, unknown>;

const ESCAPE = "\u001b";
const UNFINISHED_ESCAPE = new RegExp(`${ESCAPE}(\\[[0-9;]{0,30})?$`);

function plain(text: string): string {
  return stripAnsi(text).replaceAll(ESCAPE, "");
}

function outputText(text: string, isError = false): HTMLElement {
  return textBlock(plain(text), isError ? "output-text output-error" : "output-text");
}

/** The message wraps. The indented lines do not, so that carets stay under their code. */
function traceback(text: string): HTMLElement {
  const parts = plain(text)
    .split(/^(\S.*)$/m)
    .map((part, index) => (index % 2 ? element("span", { class: "error-message" }, part) : part));
  const block = outputText("", true);
  block.append(...parts);
  return block;
}

function image(data: Bundle): HTMLElement | undefined {
  const type = ["image/svg+xml", "image/png", "image/jpeg"].find((type) => type in data);
  if (!type) return undefined;
  // As an image, SVG can neither run scripts nor load anything.
  const content = String(data[type]);
  const body = type === "image/svg+xml" ? `,${encodeURIComponent(content)}` : `;base64,${content}`;
  const alt = String(data["text/plain"] ?? "");
  const picture = element("img", { src: `data:${type}${body}`, alt });
  return element("div", { class: "output-html" }, picture);
}

function html(data: Bundle): HTMLElement | undefined {
  if (!("text/html" in data)) return undefined;
  const content = sanitise(plain(String(data["text/html"])));
  return element("div", { class: "output-html" }, content);
}

function display(data: Bundle): HTMLElement | undefined {
  const text = data["text/markdown"] ?? data["text/plain"];
  const rich = downloadOffer(data[DOWNLOAD]) ?? html(data) ?? image(data);
  return rich ?? (text === undefined ? undefined : outputText(String(text)));
}

/** What a cell has printed and displayed in its latest run. */
export class OutputArea {
  private stream?: { name: string; block: HTMLElement; printed: TerminalText; unfinished: string };
  private clearsOnNext = false;
  private spoken = "";

  private readonly stored: Node[];

  constructor(private readonly host: HTMLElement) {
    this.stored = [...host.childNodes];
  }

  showStored(): void {
    this.host.toggleAttribute("data-stored", true);
    this.host.replaceChildren(...this.stored);
  }

  get isEmpty(): boolean {
    return !this.host.hasChildNodes();
  }

  /** The gist, for a screen reader. */
  get summary(): string {
    return this.spoken.slice(0, 300);
  }

  /** Start a run. The old output's room is kept until `finish`, so that the page does not jump. */
  begin(): void {
    this.host.style.minHeight = `${Math.min(this.host.offsetHeight, innerHeight)}px`;
    this.host.removeAttribute("data-stored");
    this.clear();
  }

  finish(): void {
    this.host.style.minHeight = "";
  }

  /** Bring the last line printed to the foot of the output, where a question about it follows. */
  showEnd(): void {
    this.finish();
    const block = this.stream?.block;
    if (block) block.scrollTop = block.scrollHeight;
  }

  add(output: Output): void {
    if (this.clearsOnNext) this.clear();
    switch (output.output_type) {
      case "stream":
        this.write(output.name, output.text);
        break;
      case "error": {
        const headline = `${output.ename}: ${output.evalue}`;
        this.append(traceback(output.traceback.join("\n") || headline));
        this.spoken = plain(headline);
        break;
      }
      case "clear_output":
        if (output.wait) this.clearsOnNext = true;
        else this.clear();
        break;
      case "notice":
        this.append(notice("", this.explain(output.notice)));
        break;
      default:
        this.append(display(output.data));
        this.say(`${output.data["text/plain"] ?? ""}\n`);
    }
  }

  private explain(kind: string): string {
    return kind === "capped"
      ? t("The output is too long: the rest is not shown.")
      : t("A part of Python could not be downloaded. Check your connection, then run again.");
  }

  private write(name: string, text: string): void {
    if (this.stream?.name !== name) {
      const block = outputText("", name === "stderr");
      const printed = new TerminalText();
      block.append(printed.node);
      this.append(block);
      this.stream = { name, block, printed, unfinished: "" };
    }
    // A colour code may be cut in two between messages.
    const pending = this.stream.unfinished + text;
    const end = UNFINISHED_ESCAPE.exec(pending)?.index ?? pending.length;
    const shown = plain(pending.slice(0, end));
    this.stream.unfinished = pending.slice(end);
    this.stream.printed.write(shown);
    this.say(shown);
  }

  private append(block: HTMLElement | undefined): void {
    this.stream = undefined;
    if (block) this.host.append(block);
  }

  private say(text: string): void {
    this.spoken = this.summary + text;
  }

  private clear(): void {
    this.host.replaceChildren();
    this.stream = undefined;
    this.clearsOnNext = false;
    this.spoken = "";
  }
}
