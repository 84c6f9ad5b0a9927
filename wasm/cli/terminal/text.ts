import { styleText } from "node:util";

export { safe, safeJson } from "../../host/safe-text.ts";

export type Style = Parameters<typeof styleText>[0];

/** Colours only on a terminal, and never under NO_COLOR. It does not make the text safe. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  const coloured = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return coloured && text ? styleText(style, text, { validateStream: false }) : text;
}
