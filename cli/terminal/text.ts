import { styleText } from "node:util";
import { Help } from "commander";

export { safe, safeJson } from "../../lib/node/index.ts";

export type Style = Parameters<typeof styleText>[0];

/** Colours only on a terminal, and never under NO_COLOR. It does not make the text safe. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  const coloured = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return coloured && text ? styleText(style, text, { validateStream: false }) : text;
}

/** The width of a terminal. A pipe or a file takes lines of any length. */
export function roomIn(stream: NodeJS.WriteStream): number {
  return (stream.isTTY && stream.columns) || Infinity;
}

/** Breaks one line at its spaces, keeping its indent. A longer word, such as a path, stays whole for copying. */
export function wrap(line: string, width: number, displayWidth = Help.prototype.displayWidth): string[] {
  if (line.length <= width / 2) return [line];
  const indent = /^ */.exec(line)?.[0] ?? "";
  const help = Object.assign(new Help(), { minWidthToWrap: 1, displayWidth });
  const lines = help.boxWrap(line.slice(indent.length), width - indent.length).split("\n");
  return lines.map((part) => indent + part);
}
