import type { ParquetFile } from "../../lib/index.ts";
import { countKeptGroups, exampleLookup } from "../query/example-lookup.ts";
import { setParams } from "../state/fragment.ts";
import type { WorkOptions } from "../state/queries.ts";
import { formatCount, plural } from "../ui/format.ts";
import { code, prose } from "../ui/prose.tsx";
import type { Step, Tour } from "./step.ts";

async function groupsLeft(file: ParquetFile, where: string, prune: string, options: WorkOptions): Promise<string> {
  const { kept, total } = await countKeptGroups(file, where, prune, options);
  return `${formatCount(kept)} of ${plural(total, "row group")}`;
}

async function bloomSteps(file: ParquetFile, options: WorkOptions): Promise<Step[] | null> {
  const lookup = await exampleLookup(file, options, ({ bloom_filter }) => bloom_filter);
  if (!lookup) return null;
  const { where, column } = lookup;
  const place = { tab: "pruning", where, node: `bloom_filter/0/${column.index}` } as const;
  return [
    {
      text: prose`Bounds help only where row groups hold different ranges. For ${code(where)} they leave
        ${await groupsLeft(file, where, "statistics", options)}. So the writer also gave ${code(column.name)} a Bloom filter
        in each row group; the first is lit up.`,
      place: { ...place, strategy: "statistics" },
    },
    {
      text: prose`The value's hash picks one block of the filter, and eight bits in it. If any of those is 0, the value is
        certainly absent. If all are 1 it may be there, or other values may have set them. With the filters,
        ${await groupsLeft(file, where, "statistics,bloom", options)} must be read.`,
      place: { ...place, evidence: "bloom" },
    },
  ];
}

export const tour: Tour = async (file, options) => {
  const lookup = await exampleLookup(file, options);
  if (!lookup) return "None of this file's first columns has bounds that a condition can use.";
  const { where, column, kept, total } = lookup;
  const wider = where.replace(`${column.name} =`, () => `${column.name} >=`);
  const chunk = `footer/row_groups/0/columns/${column.index}/meta_data`;
  const plain = { tab: "pruning", where, strategy: "statistics" } as const;

  const steps: Step[] = [
    {
      text: prose`For each column chunk, the footer has statistics: its bounds, and its count of nulls. These are the ones of
        ${code(column.name)} in the first row group. The Columns view has them for every row group.`,
      place: { tab: "columns", chunks: column.index, group: 0, node: `${chunk}/statistics` },
    },
    {
      text: prose`Now look for ${code(where)}. Each bar is one row group's bounds, and a row group whose bar misses the value
        need not be fetched. That is predicate pushdown. Here it leaves ${formatCount(kept)} of ${plural(total, "row group")}.
        ${kept === total && total > 1 ? "Sorting the file by this column would pull the bars apart." : ""}`,
      place: plain,
      task: {
        ask: prose`Change the condition after Where, say to ${code(wider)}, and press Enter.`,
        perform: () => setParams({ where: wider }, "push"),
        outcome: async (_, { where: now }, work) =>
          now === where || now === "" ? null : prose`That leaves ${await groupsLeft(file, now, "statistics", work)}.`,
      },
    },
  ];
  if (column.page_index) {
    const { first_kept = 0 } = await countKeptGroups(file, where, "statistics", options);
    steps.push({
      text: prose`This file also has a page index, a part of which is lit up. It gives each page bounds of its own, so a reader
        can skip pages inside the row groups that are left.`,
      place: { ...plain, strategy: "page-index", node: `column_index/${first_kept}/${column.index}` },
    });
  }
  const withoutFilters: Step = {
    text: prose`Where values are in no order, as ids and hashes are, bounds overlap and rule out little. A Bloom filter can
      still prove a value absent. This tour found none to probe in this file; the sample ${code("sorted")} has some.`,
    place: plain,
  };
  return [...steps, ...((await bloomSteps(file, options)) ?? [withoutFilters])];
};
