import type { Verdict } from "../../lib/node/index.ts";
import { print, printUnwrapped } from "../terminal/output.ts";
import { paint, type Style, safe } from "../terminal/text.ts";

const STYLES: Record<Verdict["outcome"], Style> = {
  refuses: "red",
  misreads: "yellow",
  unknown: "dim",
  clear: "green",
};

/** A line a reader; then each cause, with what each reader makes of it and the way out. */
export async function printVerdicts(verdicts: Verdict[]): Promise<void> {
  const [first] = verdicts;
  if (!first) return;
  if (verdicts.every(({ obstacles }) => obstacles.length === 0)) {
    const titles = verdicts.map(({ title }) => title).join(", ");
    return print(`  ${paint("bold", "Other readers:")} ${first.text} (${titles}).`);
  }
  const width = Math.max(...verdicts.map(({ title }) => title.length));
  const table = verdicts.map(
    ({ title, outcome, text }) => `    ${title.padEnd(width)}  ${paint(STYLES[outcome], text)}`,
  );
  const obstacles = verdicts.flatMap(({ title, obstacles }) => obstacles.map((each) => ({ ...each, title })));
  const causes = [...new Set(obstacles.map(({ cause }) => cause))].flatMap((cause) => {
    const own = obstacles.filter((each) => each.cause === cause);
    const ways = [...new Set(own.map(({ remedy }) => remedy))];
    return [
      `    ${paint("bold", safe(cause))}`,
      ...own.map(({ title, outcome, certain, symptoms }) => {
        const deed =
          outcome === "refuses" ? (certain ? "fails with" : "may fail with") : certain ? "shows" : "may show";
        return `      ${title} ${deed} ${symptoms.map((text) => (outcome === "refuses" ? `“${text}”` : text)).join(" or ")}`;
      }),
      // A remedy with a reader's own setting includes the general one.
      ...ways
        .filter((way) => !ways.some((other) => other !== way && other.startsWith(way)))
        .map((way) => `      Way out: ${way}`),
    ];
  });
  await print(`  ${paint("bold", "Other readers:")}`);
  await printUnwrapped(table);
  await print(causes);
}
