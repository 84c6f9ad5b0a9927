import { describeRows, type Finding, type FindingGroup } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { Button } from "../ui/controls.tsx";
import { Badge, Facts } from "../ui/feedback.tsx";
import { asSentence, formatCount, formatOffset, hexDigits, plural } from "../ui/format.ts";

function shown(value: Finding["expected"], measure: string | null): string | null {
  if (typeof value !== "number") return value;
  return measure === "crc32" ? hexDigits(value, 8) : formatCount(value);
}

export function FindingDetails({ finding, group }: { finding: Finding; group: FindingGroup }) {
  const { selectBytes, selectNode, showInRows } = useDocument();
  const { severity, code, message, rule, column, rows, path, start, end, measure, expected, actual } = finding;
  const link = (text: string, onClick: () => void) => (
    <Button variant="link" onClick={onClick}>
      {text}
    </Button>
  );
  const listed = group.findings.length;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="finding-details scrolls" aria-label="Finding" tabIndex={0}>
      <p>
        <Badge severity={severity}>{severity}</Badge> <strong className="mono">{code}</strong>
      </p>
      <p>{asSentence(message)}</p>
      <Facts
        facts={[
          ["Rule", rule],
          ["Measure", measure],
          ["Expected", shown(expected, measure)],
          ["Actual", shown(actual, measure)],
          ["Column", column],
          ["Affects", rows && link(describeRows(rows), () => showInRows({ kind: "row", row: rows.start }))],
          ["Bytes", link(`${plural(end - start, "byte")} at ${formatOffset(start)}`, () => selectBytes(finding))],
          ["Node", path ? link(path, () => selectNode(path)) : null],
          [
            "Repeats",
            group.total > listed ? `The first ${formatCount(listed)} of ${formatCount(group.total)} are listed.` : null,
          ],
        ]}
      />
    </section>
  );
}
