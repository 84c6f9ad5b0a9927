import { formatBytes, open, openSource, plural, recordingTools, sourceFailure } from "../../lib/node/index.ts";
import { defineCommand, parseCount, parsePort, type SharedOptions, TABLE_HELP } from "../options.ts";
import { exitCodeOf, startCommand } from "../record/child.ts";
import { serveLivePage } from "../record/live-page.ts";
import { fileObjects, type Objects, tableObjects } from "../record/objects.ts";
import { saveRecording } from "../record/output-file.ts";
import { type Imitated, Recorder } from "../record/recorder.ts";
import { snippetsFor } from "../record/snippets.ts";
import { type StoreAddresses, serveStore } from "../record/store-server.ts";
import { tryFileOrTable } from "../source.ts";
import { printJson, printUnwrapped } from "../terminal/output.ts";
import { note, reportError, warn } from "../terminal/report.ts";

interface RecordOptions extends SharedOptions {
  out: string;
  latencyUs?: number;
  bandwidth?: string;
  port?: number;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The core reads the flags, so that they take what `scan`'s do. */
async function networkOf({ latencyUs = 0, bandwidth }: RecordOptions): Promise<Imitated> {
  if (latencyUs === 0 && bandwidth === undefined) return { latency_us: 0, bandwidth: 0 };
  await using blank = await open(new Blob());
  const read = await blank.call("first_read", { latency_us: latencyUs, bandwidth: bandwidth ?? 0 });
  return { latency_us: latencyUs, bandwidth: read.bandwidth };
}

function objectsOf(argument: string, { download }: RecordOptions): Promise<Objects> {
  return tryFileOrTable<Objects>(
    argument,
    {},
    async ({ mayBeFolder }) => {
      const source = await openSource(argument, { download });
      if (mayBeFolder && source.size === 0) throw sourceFailure("folder", `${source.name} is empty.`);
      source.notes.forEach(warn);
      return fileObjects(source);
    },
    () => tableObjects(argument),
  );
}

async function printAddresses(addresses: StoreAddresses, recorder: Recorder, json?: boolean): Promise<void> {
  const snippets = snippetsFor(addresses, recorder.objects.table);
  const page = await serveLivePage(recorder);
  if (json) return printJson({ ...addresses, page, snippets: Object.fromEntries(snippets) });
  const lines = (pairs: string[][]) => pairs.map(([name = "", text]) => `${name.padEnd(12)}${text}`);
  const { url, s3, endpoint } = addresses;
  const places = Object.entries({ HTTP: url, S3: s3, Endpoint: endpoint, ...(page && { Watch: page }) });
  await printUnwrapped([...lines(places), "", ...lines(snippets)]);
  note("Recording. Press Ctrl+C to stop.");
}

async function runUntilDone(words: string[], addresses: StoreAddresses, save: () => void): Promise<number> {
  const child = startCommand(words, addresses);
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      // At once, since a command that will not stop may get us both killed.
      save();
      // A terminal sends Ctrl+C to the command itself.
      if (signal !== "SIGINT" || !process.stdin.isTTY) child.kill(signal);
    });
  }
  return exitCodeOf(child);
}

async function main(source: string, words: string[], options: RecordOptions): Promise<void> {
  const network = await networkOf(options);
  const recorder = new Recorder(await objectsOf(source, options), network, await recordingTools());
  const save = () => saveRecording(options.out, recorder.recording);
  await recorder.settle();
  save();
  const addresses = await serveStore(recorder, options.port ?? 0);
  try {
    if (words.length > 0) {
      process.exitCode = await runUntilDone(words, addresses, save);
    } else {
      const stopped = new Promise((resolve) => STOP_SIGNALS.map((signal) => process.on(signal, resolve)));
      await printAddresses(addresses, recorder, options.json);
      await stopped;
    }
    save();
    await recorder.settle();
    save();
    const { requests } = recorder.recording;
    const bytes = formatBytes(requests.reduce((sum, request) => sum + request.bytes, 0));
    if (requests.length > 0) note(`${plural(requests.length, "request")} for ${bytes} are in ${options.out}.`);
    else
      warn(
        `Nothing was asked for, so any earlier recording is kept.${words.length > 0 ? " Put {} where the command takes the file's URL." : ""}`,
      );
  } catch (error) {
    reportError(error);
  }
  // The server would keep the process alive.
  process.exit();
}

export default defineCommand("record", {
  summary: "log what a real engine reads",
  details:
    "Serves SOURCE on this machine only, by HTTP and as a read-only S3 endpoint. In COMMAND, {} becomes the URL, {s3} " +
    "the s3:// address and {endpoint} its endpoint. Without one, it prints a line for each engine and records until " +
    "interrupted. 'underlay trace' explains the recording.",
  examples: [
    `record orders.parquet --out run.json -- duckdb -c "from '{}' where order_id = 431"`,
    "record orders/ --out run.json --latency-us 30000 --bandwidth 80MB -- python query.py {s3}",
    "record s3://bucket/orders.parquet --out run.json",
  ],
})
  .usage("<source> --out <recording> [options] [-- command...]")
  .argument("<source>", TABLE_HELP)
  .argument("[command...]", "after --, the command to run; its exit code is ours")
  .requiredOption("--out <recording>", "the JSON file to write")
  .option("--latency-us <n>", "wait this many microseconds before each answer (default: 0)", parseCount)
  .option("--bandwidth <bytes>", "bytes a second on each connection (default: unlimited)")
  .option("--port <n>", "the port to listen on (default: any free one)", parsePort)
  .action(main);
