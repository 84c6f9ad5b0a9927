import type { ExplainedRequest, RecordedTrace } from "../../lib/node/index.ts";
import { formatBytes, formatDuration, formatPercent, plural, recordingTools } from "../../lib/node/index.ts";
import { print } from "../terminal/output.ts";
import { printTable } from "../terminal/table.ts";
import { paint, safe } from "../terminal/text.ts";
import { networkText, printRequests, totalsText } from "./scan-text.ts";

const REQUESTS_SHOWN = 40;
const SHARE_WIDTH = 24;

function told({ source, why, repeated, bytes, error }: ExplainedRequest): string {
  const again = repeated > 0 && `${repeated < bytes ? formatBytes(repeated) : "all"} read before`;
  const remarks = [error, error && bytes > 0 && `${formatBytes(bytes)} sent`, again].filter(Boolean).join(", ");
  return `${source ? `${source}: ` : ""}${why}${remarks && ` (${remarks})`}`;
}

async function printDiagnoses(trace: RecordedTrace, title: string): Promise<void> {
  const { diagnoses, engine, needed_bytes } = trace;
  await print("", paint("bold", title));
  if (diagnoses.length === 0) return print((await recordingTools()).allClear(trace));
  await printTable(
    [
      { title: "", align: "right" },
      { title: "", align: "right", style: "yellow" },
      { title: "", narrow: "wrap" },
    ],
    diagnoses.flatMap(({ cost_us, message, remedy }, index) => [
      [`${index + 1}.`, formatDuration(cost_us), message],
      ...(remedy ? [["", "", { text: remedy, style: "cyan" } as const]] : []),
    ]),
  );
  const hints = [
    needed_bytes === undefined && "--columns and --where show what the query did not need.",
    !engine && "--engine gives that engine's settings.",
  ];
  if (hints.some(Boolean)) await print(paint("dim", hints.filter(Boolean).join(" ")));
}

async function printTrace(trace: RecordedTrace): Promise<void> {
  const { planText, splitIn } = await recordingTools();
  const { requests, bytes, engine, model, best } = trace;
  if (requests.length === 0) return print("The recording has no requests.");
  const shown = requests.slice(0, REQUESTS_SHOWN).map((request) => ({ ...request, why: told(request) }));
  await printRequests(shown, { latency_us: 0 }, Math.max(...shown.map(({ end_us }) => end_us)));
  const hidden = requests.length - shown.length;
  if (hidden > 0) await print(paint("dim", `and ${plural(hidden, "more request")}; --json lists them all`));
  await print("", paint("bold", totalsText(requests.length, trace)) + (engine ? `  (${engine})` : ""));
  await printTable(
    [{ title: "" }, { title: "", align: "right" }, { title: "", align: "right" }, { title: "", narrow: "drop" }],
    splitIn(trace).map(({ key, name, bytes: part }) => [
      name,
      formatBytes(part),
      formatPercent(part, bytes),
      {
        text: "█".repeat(Math.round((SHARE_WIDTH * part) / (bytes || 1))),
        style: key === "needed_bytes" ? "green" : "dim",
      },
    ]),
  );
  const plans = [model && [`Model (${model.preset}):`, planText(model)], best && ["Best plan:", planText(best)]];
  if (best) await print("");
  await printTable(
    [{ title: "" }, { title: "" }],
    plans.filter((plan) => plan !== undefined),
  );
  await printDiagnoses(trace, "What cost the most");
}

export async function printTraces([first, second]: RecordedTrace[], names: string[]): Promise<void> {
  if (!first) return;
  if (second) {
    const { comparisonOf } = await recordingTools();
    const titles = [...names, "change"].map((title) => ({ title, align: "right" as const }));
    const rows = comparisonOf(first, second).map(({ name, before, after, change }) => [name, before, after, change]);
    await printTable([{ title: "" }, ...titles], rows);
    for (const [at, trace] of [first, second].entries())
      await printDiagnoses(trace, `What cost the most in ${safe(names[at] ?? "")}`);
  } else {
    await printTrace(first);
  }
  const priced = [first, second].filter((trace) => trace && (trace.best || trace.diagnoses.length > 0));
  const networks = new Set(priced.map((trace) => trace && networkText(trace)));
  if (networks.size > 0) await print("", paint("dim", `Plans and costs are for ${[...networks].join("; and for ")}.`));
}
