// Turns the properties that a check found into findings.
import type { ReaderFinding } from "../check.ts";
import type { CheckSummary, Property, Severity } from "../protocol.ts";
import { ACCIDENTS } from "./accidents.ts";
import { type Behaviour, PROPERTIES } from "./properties.ts";
import { READER_NAMES, READERS, type Reader, type ReaderClaim, readerTitle } from "./readers.ts";

/** The check has a finding or a fault of its own for these, so they are listed only when they fail it. */
const REPORTED_ALREADY = new Set([
  "no-closing-magic",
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
    const remedy = behaviour.setting ? `${text.remedy}, or read it with ${behaviour.setting}` : text.remedy;
    const { version } = READERS[reader];
    if ("error" in behaviour) return [{ reader, version, outcome: "refuses", symptom: behaviour.error, remedy }];
    return [{ reader, version, outcome: "misreads", symptom: behaviour.shows, remedy }];
  });
}

function sentenceOn(claims: ReaderClaim[], outcome: ReaderClaim["outcome"], one: string, many: string): string[] {
  const titles = claims.filter((claim) => claim.outcome === outcome).map(({ reader }) => readerTitle(reader));
  if (titles.length === 0) return [];
  return [`${new Intl.ListFormat("en-GB").format(titles)} ${titles.length > 1 ? many : one}`];
}

function wordsFor({ name, column, row_group }: Property, isDamaged: boolean, needed: Reader[]) {
  const accident = ACCIDENTS[name];
  if (accident) {
    // Alone, an accident that leaves the file readable must not fail a check that has always passed.
    const severity: Severity = isDamaged ? "error" : "note";
    return { severity, message: accident.join(". "), rule: "A file arrives as it was written, byte for byte.", accident: true };
  }
  const text = PROPERTIES[name];
  const readers = claimsOn(name);
  const outcomes = readers.filter(({ reader }) => needed.includes(reader)).map(({ outcome }) => outcome);
  const severity: Severity = outcomes.includes("refuses") ? "error" : outcomes.length > 0 ? "warning" : "note";
  if (!text || (severity === "note" && REPORTED_ALREADY.has(name))) return null;
  const subject = column !== null ? `column ${column}: ` : row_group !== null ? `row group ${row_group}: ` : "";
  const sentences = [
    subject + text.cause,
    ...sentenceOn(readers, "refuses", "refuses the file", "refuse the file"),
    ...sentenceOn(readers, "misreads", "reads other values", "read other values"),
  ];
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
