import type { Completeness, FunnelStage, TableOverview } from "../../lib/node/index.ts";
import {
  describeFormat,
  describeLeftOut,
  describeSample,
  describeUnreadable,
  formatBytes,
  formatCount,
  HIDDEN_REASON,
  plural,
  stageLabel,
} from "../../lib/node/index.ts";
import { printHeading } from "../terminal/heading.ts";
import { note, warnAtEnd } from "../terminal/report.ts";

/** Nearly every table has hidden entries, such as _SUCCESS, so only the commands that list or check it name those. */
export function noteOverview(overview: TableOverview, namesHidden = false): void {
  for (const leftOut of overview.left_out)
    if (namesHidden || leftOut.reason !== HIDDEN_REASON) note(describeLeftOut(leftOut, overview.name));
  for (const text of [...overview.notes, describeSample(overview)]) if (text) note(text);
}

export function noteUnreadable({ unreadable }: Completeness): void {
  if (unreadable.length > 0) warnAtEnd(describeUnreadable(unreadable));
}

export function printTableHeading(overview: TableOverview, facts: string[] = []): Promise<void> {
  const format = overview.format === "folder" ? [] : [describeFormat(overview)];
  return printHeading(overview.name, [...format, plural(overview.files, "file"), formatBytes(overview.size), ...facts]);
}

export async function printFunnel(funnel: FunnelStage[]): Promise<void> {
  const { printTable } = await import("../terminal/table.ts");
  const count = (value: number | null) =>
    value === null ? { text: "not read", style: "dim" as const } : formatCount(value);
  await printTable(
    [
      { title: "" },
      ...["files", "their size", "row groups", "rows"].map((title) => ({ title, align: "right" as const })),
      { title: "" },
    ],
    funnel.map((stage) => [
      stageLabel(stage),
      formatCount(stage.files),
      formatBytes(stage.bytes),
      count(stage.row_groups),
      count(stage.rows),
      stage.pages ? `${formatCount(stage.pages.kept)} of ${plural(stage.pages.listed, "page")}` : "",
    ]),
  );
}
