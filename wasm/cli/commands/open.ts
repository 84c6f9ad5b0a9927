import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { failure } from "../../host/error.ts";
import { readKeyFile } from "../key-file.ts";
import { defineCommand, parseCount, type SharedOptions, SOURCE_HELP } from "../options.ts";
import { Relay } from "../server/relay.ts";
import { openArgument } from "../sources/open-argument.ts";
import { print, printJson } from "../terminal/output.ts";
import { note, warn } from "../terminal/report.ts";

interface OpenOptions extends SharedOptions {
  port?: number;
  browser: boolean;
}

function parsePort(text: string): number {
  const port = parseCount(text);
  if (port > 65_535) throw new InvalidArgumentError("A port is at most 65535.");
  return port;
}

/** As the default command, this one also receives every mistyped command. */
function refuseExtraArguments({ args, parent }: Command): void {
  const [first = ""] = args;
  if (args.length < 2) return;
  if (existsSync(first) || /[./]/.test(first)) {
    throw failure("misuse", "usage", `The page opens one source at a time, and ${args.length} were given.`);
  }
  const names = parent?.commands.map((command) => command.name()) ?? [];
  if (names.includes(first)) throw failure("misuse", "usage", `Put '${first}' before its options.`);
  throw failure("misuse", "usage", `There is no command '${first}'. The commands are: ${names.join(", ")}.`);
}

async function launchBrowser(url: string): Promise<void> {
  const { default: open } = await import("open");
  await open(url).catch(() => warn("No browser could be started. Open the address yourself."));
}

export default defineCommand("open", {
  summary: "explore a file in the browser (the default)",
  details:
    "Serves the page on this machine only, until interrupted. A remote object is read through this server, so it needs no CORS rule and its credentials never reach the browser.",
  examples: ["orders.parquet", "s3://bucket/orders.parquet", "open --port 8080 --no-browser"],
})
  .argument("[source]", SOURCE_HELP)
  .allowExcessArguments()
  .option("--port <n>", "the port to listen on (default: any free one)", parsePort)
  .option("--no-browser", "only print the address")
  .action(async (source: string | undefined, options: OpenOptions, command: Command) => {
    refuseExtraArguments(command);
    const keys = options.keys === undefined ? undefined : await readKeyFile(options.keys);
    const relay = source === undefined ? undefined : await Relay.open(() => openArgument(source, options), keys);
    const { servePage } = await import("../server/server.ts");
    const url = await servePage(options.port ?? 0, relay);
    await (options.json ? printJson({ url }) : print(url));
    if (process.stderr.isTTY) note("Underlay is running. Press Ctrl+C to stop.");
    if (options.browser) await launchBrowser(url);
  });
