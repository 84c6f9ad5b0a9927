// docs/readers.md lists what lib/readers holds. `UNDERLAY_RECORD=1` rewrites its two tables.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ACCIDENTS } from "../../lib/readers/accidents.ts";
import { claimsOn } from "../../lib/readers/notes.ts";
import { PROPERTIES } from "../../lib/readers/properties.ts";
import { READER_NAMES, type Reader, readerTitle } from "../../lib/readers/readers.ts";
import { projectRoot } from "../support/paths.ts";

const row = (cells: string[]) => `| ${cells.join(" | ")} |\n`;
const table = (heading: string[], rows: string[][]) => [heading, heading.map(() => "---"), ...rows].map(row).join("");

function cell(code: string, reader: Reader): string {
  const claim = claimsOn(code).find((each) => each.reader === reader);
  return claim ? `${claim.outcome}${claim.certain ? "" : " some"}` : "";
}

const TABLES = {
  Cause: table(
    ["Code", "Cause", ...READER_NAMES.map(readerTitle)],
    Object.entries(PROPERTIES).map(([code, { cause }]) => [
      `\`${code}\``,
      cause,
      ...READER_NAMES.map((reader) => cell(code, reader)),
    ]),
  ),
  "What happened": table(
    ["Code", "What happened", "What to do"],
    Object.entries(ACCIDENTS).map(([code, [what, , remedy]]) => [`\`${code}\``, what, remedy]),
  ),
};

test.for(Object.entries(TABLES))("the table with the heading %s is up to date", ([title, text]) => {
  const path = join(projectRoot, "docs/readers.md");
  const pattern = new RegExp(`^\\| Code \\| ${title} .*\\n(\\|.*\\n)*`, "m");
  if (process.env.UNDERLAY_RECORD) writeFileSync(path, readFileSync(path, "utf8").replace(pattern, text));
  expect(pattern.exec(readFileSync(path, "utf8"))?.[0]).toBe(text);
});
