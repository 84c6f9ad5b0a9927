import type { Mark, Pruned, PrunedList, Window } from "../../lib/index.ts";
import { MECHANISMS } from "../query/prune-switches.tsx";
import { useDocument } from "../state/document.ts";
import { Button } from "../ui/controls.tsx";
import { Badge } from "../ui/feedback.tsx";
import { formatCount } from "../ui/format.ts";
import type { VirtualListProps } from "../ui/virtual-list.tsx";
import { type TableColumn, VirtualTable } from "../ui/virtual-table.tsx";

const percent = (share: number) => `${share * 100}%`;
const spanning = (from: number, to: number) => ({ left: percent(from), width: percent(to - from) });

/** The ranges of the axis whose values pass. One of no width is a literal that is looked for, or ruled out. */
function Passing({ endpoints, accepts_lowest }: PrunedList) {
  const edges = [0, ...endpoints.map(({ at }) => at), 1];
  return edges.slice(1).map((to, index) => (
    <span
      // biome-ignore lint/suspicious/noArrayIndexKey: the ranges have no identity but their order
      key={index}
      className="pruning-values"
      data-passes={accepts_lowest === (index % 2 === 0)}
      data-endpoint={index < endpoints.length}
      style={spanning(edges[index] ?? 0, to)}
    />
  ));
}

function Range({ item, list }: { item: Pruned; list: PrunedList }) {
  return (
    <span className="pruning-axis">
      <Passing {...list} />
      <span
        className="pruning-range"
        data-read={item.read}
        data-open={!item.min || !item.max}
        style={spanning(item.min?.at ?? 0, item.max?.at ?? 1)}
      />
    </span>
  );
}

const boundText = (mark: Mark | null) => mark?.text ?? "none";

interface Props extends Pick<VirtualListProps, "label" | "active" | "onActivate" | "onRange"> {
  noun: string;
  list: PrunedList;
  window: Window;
}

/** Each row group's or page's minimum to maximum, drawn against the condition's values. */
export function BoundsTable({ noun, list, window, ...table }: Props) {
  const { selectNode } = useDocument();
  const literals = [...new Set(list.endpoints.map(({ text }) => text))];
  const against = literals.length > 3 ? `${literals.length} values` : literals.join(", ");
  const longest = Math.max(...list.items.flatMap(({ min, max }) => [boundText(min).length, boundText(max).length]), 4);
  const boundWidth = Math.min(108, 20 + longest * 7.3);
  const columns: TableColumn<Pruned>[] = [
    { title: noun, width: 54, numeric: true, cell: (_, index) => formatCount(index) },
    { title: "Min", width: boundWidth, numeric: true, mono: true, cell: ({ min }) => boundText(min) },
    {
      title: `${against ? `Against ${against}` : "Bounds"}${list.to_scale ? "" : ", by rank"}`,
      width: 130,
      grow: 2,
      cell: (item) => <Range item={item} list={list} />,
    },
    { title: "Max", width: boundWidth, mono: true, cell: ({ max }) => boundText(max) },
    {
      title: "Verdict",
      width: 64,
      cell: ({ read }) => <Badge severity={read ? undefined : "good"}>{read ? "read" : "skip"}</Badge>,
    },
    {
      title: "Why",
      width: 150,
      grow: 4,
      cell: ({ by, why, node }) => (
        <Button
          variant="link"
          className="pruning-why"
          tabIndex={-1}
          title={`${why}. Show the bytes that decide.`}
          onClick={() => selectNode(node)}
        >
          {by && noun !== "Page" ? `${MECHANISMS[by as keyof typeof MECHANISMS]}: ${why}` : why}
        </Button>
      ),
    },
  ];
  return (
    <VirtualTable {...table} count={list.total} columns={columns} row={(index) => list.items[index - window.from]} />
  );
}
