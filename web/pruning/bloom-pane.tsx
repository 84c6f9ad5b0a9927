import { type ReactNode, useState } from "preact/compat";
import type { BloomAnswer, ResultOf } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { useQuery } from "../state/queries.ts";
import { Select } from "../ui/controls.tsx";
import { Badge, EmptyState, FaultNotice, Notice, ProgressBar } from "../ui/feedback.tsx";
import { formatCount, formatPercent, plural } from "../ui/format.ts";
import { useWindow } from "../ui/use-window.ts";
import { type TableColumn, VirtualTable } from "../ui/virtual-table.tsx";
import type { PruningQuestion } from "./bounds-pane.tsx";

type Probe = ResultOf<"bloom_probes">["items"][number];

function Bits({ bits }: BloomAnswer) {
  return bits.map(({ bit, set }, word) => (
    <span
      // biome-ignore lint/suspicious/noArrayIndexKey: the index is the word
      key={word}
      className="pruning-bit mono"
      data-set={set}
      title={`Word ${word}, bit ${bit}: ${set ? "set" : "clear"}`}
    >
      {bit}
      {set ? "✓" : "✗"}
    </span>
  ));
}

interface Props {
  question: PruningQuestion | null;
  /** After a run, how many of a row group's decoded rows pass the predicate; undefined where none was decoded. */
  passing: ((rowGroup: number) => number | undefined) | null;
  /** False when the condition's other predicates may have kept rows with the value from being decoded. */
  alone: boolean;
  /** Whether the chosen strategy uses Bloom filters. */
  consulted: boolean;
}

export function BloomPane({ question, passing, alone, consulted }: Props) {
  const { selectBytes } = useDocument();
  const [window, onRange] = useWindow();
  const [key, setKey] = useState(0);
  const { data, params, fault, progress } = useQuery("bloom_probes", question && { ...question, ...window, key });
  if (fault) return <FaultNotice fault={fault} />;
  if (!data || !params) return <ProgressBar label="Probing" progress={progress} />;
  const sought = data.keys[params.key];
  if (!sought) return <EmptyState title="No filter can be probed">Here {data.why_unreliable}.</EmptyState>;

  const probeAt = (index: number) => data.items[index - params.from];
  const answered = (cell: (probe: BloomAnswer, index: number) => ReactNode) => (probe: Probe, index: number) =>
    "maybe" in probe ? cell(probe, index) : "";
  const outcome = ({ maybe }: BloomAnswer, rowGroup: number) => {
    if (!maybe) return "";
    const rows = passing?.(rowGroup);
    if (rows === undefined)
      return <span className="muted">{passing ? "the run did not read it" : "run the query to see"}</span>;
    if (rows === 0) return alone ? <Badge severity="warning">false positive</Badge> : "not in the rows that were read";
    return data.keys.length > 1
      ? `${plural(rows, "row")} with one of the values`
      : `true: ${plural(rows, "row")} found`;
  };
  const share = (value: number, sampled: boolean) => `${sampled ? "about " : ""}${formatPercent(value, 1)}`;
  const columns: TableColumn<Probe>[] = [
    { title: "Group", width: 54, numeric: true, cell: (_, index) => formatCount(index) },
    {
      title: "Answer",
      width: 130,
      cell: (probe) =>
        "why_unreliable" in probe ? (
          probe.why_unreliable
        ) : (
          <Badge severity={probe.maybe ? undefined : "good"}>{probe.maybe ? "maybe" : "definitely not"}</Badge>
        ),
    },
    {
      title: "Block",
      width: 130,
      numeric: true,
      cell: answered(({ block, blocks }) => `${formatCount(block)} of ${formatCount(blocks)}`),
    },
    { title: "The bit in each of its eight words", width: 340, cell: answered((probe) => <Bits {...probe} />) },
    { title: "Bits set", width: 100, numeric: true, cell: answered(({ fill, sampled }) => share(fill, sampled)) },
    {
      title: "False-positive rate",
      width: 140,
      numeric: true,
      cell: answered((probe) => share(probe.false_positive_rate, probe.sampled)),
    },
    { title: "Was the maybe true?", width: 180, grow: 1, cell: answered(outcome) },
  ];
  return (
    <div className="view">
      {!consulted && (
        <Notice severity="note">
          This strategy does not use Bloom filters, so these answers skip nothing in its plan.
        </Notice>
      )}
      <p className="pruning-summary">
        {data.keys.length > 1 ? (
          <Select
            label="Value"
            hideLabel
            value={String(key)}
            options={data.keys.map(({ value }, index) => ({ value: String(index), label: value }))}
            onChange={(value) => setKey(Number(value))}
          />
        ) : (
          <strong>{sought.value}</strong>
        )}{" "}
        is the bytes <code>{sought.bytes}</code>, whose xxHash64 is{" "}
        <code>
          <strong>{sought.hash.slice(0, 8)}</strong> {sought.hash.slice(8)}
        </code>
        .{" "}
        <span className="muted">
          The high half picks a block, the low half eight bits. One clear bit proves the value absent.
        </span>
      </p>
      <VirtualTable
        label="Bloom filter probes"
        count={data.total}
        columns={columns}
        row={probeAt}
        onRange={onRange}
        onActivate={(index, mode) => {
          const probe = probeAt(index);
          if (probe && "maybe" in probe) selectBytes(probe.span, "file", mode);
        }}
      />
    </div>
  );
}
