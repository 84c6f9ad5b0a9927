import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { failure, type Keys, openSource, shareTable, sourceFailure } from "../../lib/node/index.ts";
import { readKeyFile } from "../key-file.ts";
import { defineCommand, parseCount, TABLE_HELP, withTableOptions } from "../options.ts";
import { Relay } from "../server/relay.ts";
import { TableRelay } from "../server/table-relay.ts";
import { type SourceOptions, tryFileOrTable } from "../source.ts";
import { print, printJson } from "../terminal/output.ts";
import { clearProgress, showProgress } from "../terminal/progress.ts";
import { note, warn } from "../terminal/report.ts";

interface OpenOptions extends SourceOptions {
  port?: number;
  browser: boolean;
}

function parsePort(text: string): number {
  const port = parseCount(text);
  if (port > 65_535) throw new InvalidArgumentError("A port is at most 65535.");
  return port;
}

/** As the default command, this one also receives every mistyped or misplaced command. */
function refuseOtherCommands({ args, parent }: Command): void {
  const [first] = args;
  const names = parent?.commands.map((command) => command.name()) ?? [];
  const misplaced = args.length > 1 && args.find((argument) => names.includes(argument));
  if (misplaced) throw failure("misuse", "usage", `The command comes first: underlay ${misplaced} SOURCE [options].`);
  if (first !== undefined && /^\w[\w-]*$/.test(first) && !existsSync(first)) {
    const commands = `The commands are: ${names.join(", ")}.`;
    throw args.length === 1
      ? sourceFailure("missing", `${first}: no such file, and no such command. ${commands}`)
      : failure("misuse", "usage", `There is no command '${first}'. ${commands}`);
  }
  if (args.length > 1)
    throw failure("misuse", "usage", `The page opens one source at a time, and ${args.length} were given.`);
}

function openWithProgress(source: string, download: boolean | undefined) {
  const onDownload = (done: number, size: number | null) =>
    showProgress({ what: "Downloading", done, total: size ?? 0 });
  return openSource(source, { download, onDownload }).finally(clearProgress);
}

/** The relay for a source, and the fragment that opens it in the page. */
function relayFor(source: string, options: OpenOptions, keys: Keys | undefined) {
  const { download, atVersion: version, sample } = options;
  return tryFileOrTable<[Relay | TableRelay, string]>(
    source,
    options,
    async ({ mayBeFolder }) => {
      const relay = await Relay.open(() => openWithProgress(source, download), keys);
      if (mayBeFolder && relay.size === 0) throw sourceFailure("folder", `${source} is empty.`);
      return [relay, "#src=./source"];
    },
    async () => {
      const table = await shareTable(source, { keys, version, onProgress: showProgress }).finally(clearProgress);
      return [new TableRelay(table, keys), `#table=relay${sample === undefined ? "" : `&subset=${sample}`}`];
    },
  );
}

async function launchBrowser(url: string): Promise<void> {
  const { default: open } = await import("open");
  await open(url).catch(() => warn("No browser could be started. Open the address yourself."));
}

const command = defineCommand(
  "open",
  {
    summary: "explore a file or a table in the browser (the default)",
    details:
      "Serves the page on this machine only, until interrupted. A remote object is read through this server, so it needs no CORS rule and its credentials never reach the browser.",
    examples: ["orders.parquet", "s3://bucket/orders.parquet", "orders/", "open --port 8080 --no-browser"],
  },
  refuseOtherCommands,
)
  .argument("[source]", TABLE_HELP)
  .option("--port <n>", "the port to listen on (default: any free one)", parsePort)
  .option("--no-browser", "only print the address");

export default withTableOptions(command).action(async (source: string | undefined, options: OpenOptions) => {
  const keys = options.keys === undefined ? undefined : await readKeyFile(options.keys);
  const [relay, fragment = ""] = source === undefined ? [] : await relayFor(source, options, keys);
  const { servePage } = await import("../server/server.ts");
  const url = (await servePage(options.port ?? 0, relay)) + fragment;
  await (options.json ? printJson({ url }) : print(url));
  if (process.stderr.isTTY) note("Underlay is running. Press Ctrl+C to stop.");
  if (options.browser) await launchBrowser(url);
});
