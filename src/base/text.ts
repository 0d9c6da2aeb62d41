export type Tone = "strong" | "faint" | "struck" | "die" | "success" | "failure";

/** Explanations are spans, so that a terminal, a page and Markdown each style and escape them their own way. */
export interface Span {
  text: string;
  tone?: Tone;
}
export type Line = Span[];

export function span(text: string, tone?: Tone): Span {
  return tone ? { text, tone } : { text };
}

/** Control and direction characters become visible, so that a name cannot drive a terminal or forge a line. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function plainSpan({ text, tone }: Span): string {
  return tone === "struck" ? `~${printable(text)}~` : printable(text);
}

export function plain(lines: readonly Line[]): string {
  return lines.map((line) => line.map(plainSpan).join("")).join("\n");
}

export function joinSpans(parts: readonly Line[], separator: string): Line {
  return parts.flatMap((part, index) => (index ? [span(separator), ...part] : part));
}

export function signed(value: number): string {
  return value < 0 ? `${value}` : `+${value}`;
}

export function figure(value: number): string {
  return `${Number(value.toFixed(3))}`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Only the certain and the impossible show as 100% and 0%. */
export function percent(chance: number, decimals = 1): string {
  const shown = Number((chance * 100).toFixed(decimals));
  const least = 10 ** -decimals;
  if (shown === 0 && chance > 0) return `<${least.toFixed(decimals)}%`;
  if (shown === 100 && chance < 1) return `>${(100 - least).toFixed(decimals)}%`;
  return `${shown}%`;
}

/** Two chances with as many decimals as show that they differ; nothing if a few do not. */
export function toldApart(chances: readonly [number, number]): string[] {
  return (
    [0, 1, 2, 3].map((decimals) => chances.map((chance) => percent(chance, decimals))).find(([a, b]) => a !== b) ?? []
  );
}
