// Turns the properties that a check found into findings.
import type { ReaderFinding } from "../check.ts";
import type { CheckSummary, Property, Severity } from "../protocol.ts";
import { ACCIDENTS } from "./accidents.ts";
import { type Behaviour, PROPERTIES } from "./properties.ts";
import { describeClaim, READER_NAMES, READERS, type Reader, type ReaderClaim, readerTitle } from "./readers.ts";

/** The check has a finding or a fault of its own for these, so they are listed only when they fail it. */
const REPORTED_ALREADY = new Set([
  "no-closing-magic",
  "encrypted-footer",
  "encrypted-column",
  "summary-file",
  "unknown-encoding",
  "lzo-codec",
  "unknown-codec",
  "unknown-type",
  "misplaced-annotation",
  "narrow-integer-overflow",
  "invalid-text",
  "repeated-name",
  "repeated-member",
  "binary-name",
  "empty-group",
  "optional-map-key",
  "no-required-field",
  "zero-file-rows",
  "short-chunk-size",
  "index-page",
  "unknown-page-type",
]);

export function claimsOn(property: string): ReaderClaim[] {
  const text = PROPERTIES[property];
  return READER_NAMES.flatMap((reader): ReaderClaim[] => {
    const behaviour: Behaviour | undefined = text?.[reader];
    if (!text || !behaviour) return [];
    const remedy = behaviour.setting
      ? `${text.remedy}, or give ${READERS[reader].title} ${behaviour.setting}`
      : text.remedy;
    const { version } = READERS[reader];
    const claim = { reader, version, certain: !behaviour.sometimes, remedy };
    if ("error" in behaviour) return [{ ...claim, outcome: "refuses", symptoms: [behaviour.error].flat() }];
    return [{ ...claim, outcome: "misreads", symptoms: [behaviour.shows] }];
  });
}

/** "Spark 4.1.2 and DuckDB 1.5.1 refuse the file", for each thing that some reader does. */
function sentencesOn(claims: ReaderClaim[]): string[] {
  return [...new Set(claims.map((claim) => describeClaim(claim, "the file")))].map((deed) => {
    const alike = claims.filter((claim) => describeClaim(claim, "the file") === deed);
    const titles = new Intl.ListFormat("en-GB").format(alike.map(({ reader }) => readerTitle(reader)));
    return `${titles} ${alike.length > 1 ? deed.replace(/^(refuse|read)s/, "$1") : deed}`;
  });
}

function wordsFor({ name, column, row_group }: Property, isDamaged: boolean, needed: Reader[]) {
  const accident = ACCIDENTS[name];
  if (accident) {
    // Alone, an accident that leaves the file readable must not fail a check that has always passed.
    const severity: Severity = isDamaged ? "error" : "note";
    return {
      severity,
      message: accident.join(". "),
      rule: "A file arrives as it was written, byte for byte.",
      accident: true,
    };
  }
  const text = PROPERTIES[name];
  const readers = claimsOn(name);
  const own = readers.filter(({ reader }) => needed.includes(reader));
  const isRefused = own.some(({ outcome, certain }) => certain && outcome === "refuses");
  const severity: Severity = isRefused ? "error" : own.length > 0 ? "warning" : "note";
  if (!text || (severity === "note" && REPORTED_ALREADY.has(name))) return null;
  const subject = column !== null ? `column ${column}: ` : row_group !== null ? `row group ${row_group}: ` : "";
  const sentences = [subject + text.cause, ...sentencesOn(readers)];
  const rule = text.rule ?? "This is legal, but not every reader has it.";
  return { severity, message: sentences.join(". "), rule, readers };
}

/** The findings for a check's properties, which it adds to the summary's counts. `needed` must be able to read the file. */
export function addNotes(summary: CheckSummary, source: string | undefined, needed: Reader[] = []): ReaderFinding[] {
  const isDamaged = summary.errors > 0;
  return summary.properties.flatMap((property): ReaderFinding[] => {
    const words = wordsFor(property, isDamaged, needed);
    if (!words) return [];
    const { name: code, ...place } = property;
    const { severity, message, ...rest } = words;
    summary[`${severity}s`] += 1 + place.more;
    const absent = { rows: null, known_bug: null, measure: null, expected: null, actual: null };
    return [{ source, severity, code, message, ...place, ...absent, ...rest }];
  });
}
