import { pageData } from "./data";

/** Translate, then fill in each {name}. The build finds the text only in a double-quoted literal. */
export function t(english: string, values: Record<string, string | number> = {}): string {
  const text = pageData.messages[english] ?? english;
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}

export function formatSize(bytes: number): string {
  const [unit, size] = bytes < 1e6 ? ["kilobyte", bytes / 1e3] : ["megabyte", bytes / 1e6];
  // Rounded up, so that a file just over a limit never reads as equal to it.
  return (Math.ceil(size * 10) / 10).toLocaleString(pageData.language, { style: "unit", unit });
}
