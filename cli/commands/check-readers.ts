import type { Verdict } from "../../lib/node/index.ts";
import { print, printUnwrapped } from "../terminal/output.ts";
import { paint, roomIn, type Style, safe, wrap } from "../terminal/text.ts";

const STYLES: Record<Verdict["outcome"], Style> = { refuses: "red", misreads: "yellow", unknown: "dim", clear: "green" };

/** A line a reader, and under it each obstacle with its symptom and the way out. */
export async function printVerdicts(verdicts: Verdict[]): Promise<void> {
  const [first] = verdicts;
  if (!first) return;
  if (verdicts.every(({ obstacles }) => obstacles.length === 0)) {
    const titles = verdicts.map(({ title }) => title).join(", ");
    return print(`  ${paint("bold", "Other readers:")} ${first.text} (${titles}).`);
  }
  const width = Math.max(...verdicts.map(({ title }) => title.length));
  const lines = verdicts.flatMap(({ title, outcome, text, obstacles }) => [
    `    ${title.padEnd(width)}  ${paint(STYLES[outcome], text)}`,
    ...obstacles
      .flatMap(({ cause, outcome, symptom, remedy }) => [
        `      ${safe(cause)}`,
        `        ${outcome === "refuses" ? "Its error is like:" : "It shows"} ${symptom}`,
        `        Way out: ${remedy}`,
      ])
      .flatMap((line) => wrap(line, roomIn(process.stdout))),
  ]);
  await print(`  ${paint("bold", "Other readers:")}`);
  await printUnwrapped(lines);
}
