import { NETWORKS, type ParquetFile, type PlanSummary, type ScanParams } from "../../lib/index.ts";
import { exampleLookup } from "../query/example-lookup.ts";
import { setParams } from "../state/fragment.ts";
import type { WorkOptions } from "../state/queries.ts";
import { ownedBy } from "../state/url-schema.ts";
import { formatBytes, formatDuration, plural } from "../ui/format.ts";
import { code, prose } from "../ui/prose.tsx";
import type { Tour } from "./step.ts";

const { latency_us, bandwidth } = NETWORKS[0];

const planOf = (file: ParquetFile, params: ScanParams, options: WorkOptions) =>
  file.call("scan", { latency_us, bandwidth, ...params }, options);

const costOf = ({ request_count, bytes, elapsed_us }: PlanSummary) =>
  `${plural(request_count, "request")}, ${formatBytes(bytes)} and ${formatDuration(elapsed_us)}`;

export const tour: Tour = async (file, options) => {
  const lookup = await exampleLookup(file, options);
  if (!lookup) return "This tour found no condition to try on this file.";
  const { where } = lookup;
  const cost = async (preset: string) => costOf(await planOf(file, { where, preset }, options));
  const at = (strategy: string) => ({ tab: "timeline", where, strategy }) as const;
  const [unpruned, pruned] = [await cost("no-pruning"), await cost("page-index")];
  const footerCost = costOf(await planOf(file, { footer_only: true, preset: "in-turn" }, options));

  return [
    {
      text: prose`Suppose that this file is in a bucket, where each request has a latency of ${formatDuration(latency_us)}.
        The first phase of a read is the footer. The simplest reader asks for the file's size, then for its last eight
        bytes, and then for the footer: ${footerCost}, before any row.`,
      place: { tab: "timeline", footer_only: true, strategy: "in-turn", node: "footer" },
    },
    {
      text: prose`The last phase is the data. To answer ${code(where)}, a reader that skips nothing fetches every column
        chunk in turn: ${unpruned}. The pale part of each bar is waiting. Click a bar to see its bytes.`,
      place: at("no-pruning"),
    },
    {
      text: prose`With predicate pushdown, it fetches only what the bounds leave. If the file has a page index, that is
        read in a phase of its own, between the other two. ${pruned === unpruned ? "For this condition it can skip nothing, so the read still takes" : "Now the read takes"} ${pruned}.`,
      place: at("page-index"),
    },
    {
      text: prose`Waits can be saved by guessing. A suffix range needs no size, and one of 8 KiB often holds the whole
        footer. With that, and any Bloom filters, the read takes ${await cost("tail")}.`,
      place: at("tail"),
      task: {
        ask: prose`Try range coalescing: press Options, and widen Merge gap to ${code("1 MiB")}.`,
        perform: () => setParams({ gap: "1 MiB" }, "push"),
        async outcome(_, params, work) {
          if (params.gap === undefined) return null;
          const network = { latency_us: params.latency_us ?? latency_us, bandwidth: params.bandwidth ?? bandwidth };
          const changed = { where: params.where, preset: "tail", ...network, ...ownedBy("strategy options", params) };
          return prose`Now it takes ${costOf(await planOf(file, changed, work))}. A wider gap trades bytes for requests.`;
        },
      },
    },
    {
      text: prose`Waits can also overlap. Each lane is a connection, and with four of them the read takes
        ${await cost("parallel")}. The phases still follow one another, since each says what the next must fetch.`,
      place: at("parallel"),
    },
    {
      text: prose`Real engines mix these strategies differently. This table has each of them for this query, beside models
        of some engines. Choose another network, and the times change.`,
      place: { ...at("parallel"), pane: "compare" },
    },
  ];
};
