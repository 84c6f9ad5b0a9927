// The table of who can read a file, or many.
import { isDamage, type ReaderFinding } from "../check.ts";
import type { CheckSummary } from "../protocol.ts";
import { plural } from "../units.ts";
import { claimsOn } from "./notes.ts";
import { PROPERTIES } from "./properties.ts";
import { describeClaim, READER_NAMES, type ReaderClaim, readerTitle } from "./readers.ts";

export interface Obstacle extends ReaderClaim {
  code: string;
  /** "column ts and 2 others: it is a TIMESTAMP in nanoseconds" */
  cause: string;
}

export interface Verdict {
  title: string;
  outcome: ReaderClaim["outcome"] | "unknown" | "clear";
  text: string;
  obstacles: Obstacle[];
}

interface Seen {
  columns: Set<string>;
  /** Whether some columns were left out. */
  hasMore: boolean;
  files: number;
}

const gravity = ({ outcome, certain }: ReaderClaim) => 2 * Number(certain) + Number(outcome === "refuses");

export class ReaderVerdicts {
  readonly #seen = new Map<string, Seen>();
  readonly #doubts = new Set<string>();
  #files = 0;

  add({ properties, unread }: CheckSummary, findings: ReaderFinding[]): void {
    this.#files++;
    const own = new Set<Seen>();
    for (const { name, column, more } of properties) {
      if (name === "encrypted") this.#doubts.add("encryption needs keys");
      const seen = this.#seen.get(name) ?? { columns: new Set(), hasMore: false, files: 0 };
      this.#seen.set(name, seen);
      own.add(seen);
      if (column !== null) seen.columns.add(column);
      seen.hasMore ||= more > 0;
    }
    for (const seen of own) seen.files++;
    this.addAcross(findings);
    if (unread.length > 0) this.#doubts.add("not everything could be checked");
  }

  /** Files that can each be read may still conflict as a table. */
  addAcross(findings: ReaderFinding[]): void {
    // A writer's known false statistics mislead a reader that prunes, but these verdicts are of reading it all.
    const isOfStatistics = ({ code, known_bug }: ReaderFinding) =>
      known_bug !== null && /^false-(bounds|null|nan)/.test(code);
    if (findings.some((finding) => isDamage(finding) && !isOfStatistics(finding)))
      this.#doubts.add("the check found errors");
  }

  /** `footerOnly` narrows what a clean verdict covers. */
  list(footerOnly = false): Verdict[] {
    if (this.#files === 0) return [];
    const obstacles = [...this.#seen].flatMap(([code, seen]) =>
      claimsOn(code).map((claim) => ({ ...claim, code, cause: this.#causeOf(code, seen) })),
    );
    const it = this.#files > 1 ? "some files" : "it";
    return READER_NAMES.map((reader): Verdict => {
      const own = obstacles.filter((each) => each.reader === reader);
      own.sort((a, b) => gravity(b) - gravity(a));
      const row = { title: readerTitle(reader), obstacles: own };
      if (own[0]) return { ...row, outcome: own[0].outcome, text: describeClaim(own[0], it) };
      const [doubt] = this.#doubts;
      if (doubt) return { ...row, outcome: "unknown", text: `not known, since ${doubt}` };
      return { ...row, outcome: "clear", text: footerOnly ? "no known obstacle in the footer" : "no known obstacle" };
    });
  }

  #causeOf(code: string, { columns, hasMore, files }: Seen): string {
    const [first] = columns;
    const others = hasMore ? " and others" : columns.size > 1 ? ` and ${plural(columns.size - 1, "other")}` : "";
    const where = [first !== undefined && `column ${first}${others}`, this.#files > 1 && `in ${plural(files, "file")}`];
    return [where.filter(Boolean).join(", "), PROPERTIES[code]?.cause].filter(Boolean).join(": ");
  }
}
