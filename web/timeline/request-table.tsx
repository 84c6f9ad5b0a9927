import { useDocument } from "../state/document.ts";
import { type Bar, barOf, type Timeline } from "../state/timeline.ts";
import { Swatch } from "../ui/feedback.tsx";
import { formatBytes, formatCount, formatDuration } from "../ui/format.ts";
import { useWindow } from "../ui/use-window.ts";
import { type TableColumn, VirtualTable } from "../ui/virtual-table.tsx";
import { rangeOf } from "./timeline-chart.tsx";
import { useNotes } from "./use-notes.ts";

export function RequestTable({ timeline }: { timeline: Timeline }) {
  const { selectBytes } = useDocument();
  const [window, onRange] = useWindow();
  useNotes(timeline, window);
  const figure = (title: string, cell: TableColumn<Bar>["cell"], width = 76) => ({ title, width, numeric: true, cell });
  const columns: TableColumn<Bar>[] = [
    figure("Request", (_, index) => formatCount(index + 1)),
    figure("Round", (bar) => bar.round + 1, 60),
    figure("Lane", (bar) => bar.connection + 1, 52),
    {
      title: "Phase",
      width: 76,
      cell: ({ phase }) => (
        <>
          <Swatch category={phase} /> {phase}
        </>
      ),
    },
    { title: "Range", width: 220, mono: true, cell: (bar) => rangeOf(timeline, bar) },
    figure("Bytes", (bar) => formatBytes(bar.end - bar.start)),
    figure("Needed", (bar) => formatBytes(bar.needed)),
    figure("Starts", (bar) => formatDuration(bar.startUs), 90),
    figure("Waits", (bar) => formatDuration(bar.waitUs)),
    figure("Transfers", (bar) => formatDuration(bar.endUs - bar.startUs - bar.waitUs)),
    { title: "Why", width: 320, grow: 1, cell: (_, index) => timeline.notes[index]?.why ?? "" },
  ];
  return (
    <VirtualTable
      label="Requests"
      count={timeline.count}
      columns={columns}
      row={(index) => barOf(timeline, index)}
      onRange={onRange}
      onActivate={(index, mode) => {
        const bar = barOf(timeline, index);
        if (bar.end > bar.start) selectBytes(bar, "file", mode);
      }}
    />
  );
}
