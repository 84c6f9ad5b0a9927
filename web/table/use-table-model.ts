// All that the overview knows of a table, and the order in which it asks: the listing, the footers, the condition.
import { useMemo, useState } from "preact/compat";
import { useStore } from "zustand";
import type { FileLine, FilesParams, FilesSummary, HostFault, Progress, Table } from "../../lib/index.ts";
import { CONFIRM_BYTES, DEFAULT_TAIL, NETWORKS, UnderlayError } from "../../lib/index.ts";
import type { OpenTable } from "../state/open-table.ts";
import type { WorkOptions } from "../state/queries.ts";
import type { Params } from "../state/url-schema.ts";
import { useEver } from "../ui/use-ever.ts";
import { rangeColumn } from "./range-scale.ts";
import { useTableCheck } from "./use-table-check.ts";
import { useTableWork } from "./use-table-work.ts";

/** Every listing of one table has its files in the same order, so an index names a file. */
export interface Listing extends FilesSummary {
  files: FileLine[];
  /** The condition that the files were judged by, and the column that their ranges are of. */
  where: string;
  column?: string;
}

export interface Activity {
  label: string;
  progress: Progress | null;
  cancel(): void;
}

export type TableModel = ReturnType<typeof useTableModel>;

/** Planning this few local files is quick, so their row groups and pages join the funnel without being asked for. */
const PLANNED_UNASKED = 200;
const NO_FILES: FileLine[] = [];

async function list(table: Table, params: FilesParams & { where: string }, options: WorkOptions): Promise<Listing> {
  const lines = table.files({ ...params, ...options });
  return { files: await lines.toArray(), ...lines.summary, where: params.where, column: params.column };
}

/** A mistake in the condition should not take the files off the screen. */
async function listUnread(
  table: Table,
  where: string,
  options: WorkOptions,
): Promise<Listing & { mistake?: HostFault }> {
  try {
    return await list(table, { where, footers: false }, options);
  } catch (error) {
    if (!(error instanceof UnderlayError) || where === "") throw error;
    return { ...(await list(table, { where: "", footers: false }, options)), mistake: error.fault };
  }
}

export function useTableModel(opened: OpenTable, params: Params) {
  const { id, table } = opened;
  const { remote } = table.overview;
  const { where, view } = params;
  /** The user's word on reading footers. A cancellation holds until something else is asked. */
  const [chosen, setChosen] = useState<"all" | { cancelledAt: string }>();
  const asked = JSON.stringify([where, params.range]);
  const [footersRead, setFootersRead] = useState(false);

  const listed = useTableWork([id, "listing", where, footersRead], (options) => listUnread(table, where, options));
  const unread = listed.data?.files ?? NO_FILES;
  const footerBytes = useMemo(() => unread.reduce((sum, { size }) => sum + Math.min(size, DEFAULT_TAIL), 0), [unread]);
  const readsAll = chosen ? chosen === "all" : !remote || footerBytes <= CONFIRM_BYTES;
  const isCancelled = typeof chosen === "object" && chosen.cancelledAt === asked;
  const isListed = useEver(listed.data !== undefined);

  const schema = useTableWork(isListed && readsAll ? [id, "schema"] : null, async (options) => {
    // The overview has already stated the cost.
    const result = await table.schema({ ...options, confirm: () => true });
    setFootersRead(true);
    return result;
  });
  const columns = schema.data?.columns ?? [];

  const wantsRanges = useEver(view === "ranges");
  const column = wantsRanges ? (params.range ?? rangeColumn(columns, where)) : undefined;
  const mayRead = isListed && (readsAll ? footersRead : !isCancelled);
  const judges = mayRead && (where !== "" || column !== undefined);
  const judged = useTableWork(judges ? [id, "judged", where, column, footersRead] : null, (options) =>
    list(table, { where, column }, options),
  );
  const listing = judges && judged.data?.where === where ? judged.data : listed.data;

  const faults = [listed.data?.mistake, judged.fault].flatMap((fault) => fault ?? []);
  const mistake = faults.find(({ kind, start }) => kind === "misuse" && start !== null) ?? null;
  const kept = listing?.funnel.at(-1)?.files ?? 0;
  const isQuick = where !== "" && listing === judged.data && !remote && kept <= PLANNED_UNASKED;
  const network = NETWORKS.find(({ name }) => name === params.network) ?? NETWORKS[0];
  const { connections = "16", tail = "64 KiB", gap = "1 MiB" } = params;
  // No reader of many files makes one request at a time, so that is not where this starts.
  const strategy = { connections, tail, gap };
  const query = {
    where,
    columns: params.columns,
    ...strategy,
    latency_us: network.latency_us,
    bandwidth: network.bandwidth,
  };
  // A plan with no condition needs every footer, so it lets them be read first.
  const plans = isListed && !mistake && (isQuick || (view === "timeline" && (where !== "" || !schema.loading)));
  const scan = useTableWork(plans ? [id, "scan", query] : null, async (options) => ({
    ...(await table.scan({ ...query, ...options })),
    where,
  }));
  const plan = scan.data?.where === where ? scan.data : undefined;

  const check = useTableCheck(opened);
  const stopReading = () => setChosen({ cancelledAt: asked });
  const activities: [boolean, Activity][] = [
    [check.loading, { label: "Checking", progress: check.progress, cancel: check.cancel }],
    [scan.loading, { label: "Planning", progress: scan.progress, cancel: scan.cancel }],
    [schema.loading, { label: "Reading footers", progress: schema.progress, cancel: stopReading }],
    [judged.loading, { label: "Judging footers", progress: judged.progress, cancel: stopReading }],
  ];

  return {
    opened,
    params,
    listing,
    files: listing?.files ?? NO_FILES,
    /** Undefined until every footer has been read. */
    schema: schema.data,
    columns,
    column,
    /** Set while footers wait for the user's word, with what they would fetch. */
    unreadFooters:
      readsAll || (footersRead && !isCancelled) ? null : { bytes: footerBytes, wasCancelled: chosen !== undefined },
    readFooters: () => setChosen("all"),
    funnel: plan?.funnel ?? listing?.funnel ?? [],
    strategy,
    network,
    scan: { ...scan, data: plan },
    check,
    mistake,
    /** Any other failure that concerns the whole table. */
    fault: listed.fault ?? schema.fault ?? (mistake ? undefined : faults[0]),
    unreadable: useStore(opened.unreadable),
    activity: activities.find(([isActive]) => isActive)?.[1],
    busy: listed.loading || schema.loading || judged.loading || scan.loading,
  };
}
