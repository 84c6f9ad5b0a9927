import { Command, Help, InvalidArgumentError, Option } from "commander";
import { failure, MAX_JOBS, readCount } from "../lib/node/index.ts";
import { warn } from "./terminal/report.ts";

export const SOURCE_HELP = "a path, or an http(s)://, s3://, gs://, az:// or hf:// URL";
export const TABLE_HELP = "a file, a folder, a glob in quotes, a prefix in a bucket, or a Delta or Iceberg table";
export const COLUMN_HELP = "a dotted path; a part in double quotes is taken literally";
const COMMON_GROUP = "Common options:";
export const CONDITION_HELP = `an SQL condition, such as "amount_cents > 100 AND country IN ('SE', 'NO')"`;

/** The flags that every command has. */
export interface SharedOptions {
  json?: boolean;
  keys?: string;
  yes?: boolean;
  download?: boolean;
  /** Only where the command has `jobsOption`. */
  jobs?: number;
}

export interface CommandHelp {
  /** One line, for the list of commands. */
  summary: string;
  /** Further sentences for the command's own help. */
  details?: string;
  /** Command lines, without the leading "underlay". */
  examples: string[];
}

/** A condition, a list or a path that was typed without quotes arrives in pieces. */
function refuseExtraArguments({ args, registeredArguments }: Command): void {
  if (args.length <= registeredArguments.length || registeredArguments.at(-1)?.variadic) return;
  throw failure(
    "misuse",
    "usage",
    `There are too many arguments: ${args.length}, for a command that takes ${registeredArguments.length}. Put quotes around a condition, a list, a glob or a path that has spaces.`,
  );
}

/** A command with the shared flags. Add its arguments, flags and action, and list its module in main.ts. */
export function defineCommand(
  name: string,
  { summary, details, examples }: CommandHelp,
  refuseExtra = refuseExtraArguments,
): Command {
  const sentence = `${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`;
  return new Command(name)
    .summary(summary)
    .description(details ? `${sentence} ${details}` : sentence)
    .optionsGroup(COMMON_GROUP)
    .option("--json", "print JSON, for programs")
    .option("--keys <file>", 'decryption keys, as {"keys": {"KEY_ID": "HEX"}, "aad_prefix": "TEXT"}')
    .option("-y, --yes", "do not ask before fetching much from a remote source")
    .option("--download", "fetch a remote object whole, for a server that does not serve ranges")
    .helpOption("-h, --help", "show this help")
    .optionsGroup("Options:")
    .configureHelp({
      // Groups appear in the order of their first flag, and the command's own should lead.
      groupItems: (all, visible, groupOf) => {
        const isCommon = (item: (typeof all)[number]) => Number(groupOf(item) === COMMON_GROUP);
        return new Help().groupItems(
          all.toSorted((a, b) => isCommon(a) - isCommon(b)),
          visible,
          groupOf,
        );
      },
    })
    .allowExcessArguments()
    .hook("preAction", refuseExtra)
    .addHelpText("after", `\nExamples:\n${examples.map((example) => `  underlay ${example}`).join("\n")}`);
}

/** A flag that people repeat in the belief that its values add up. */
function singleOption(flag: string, value: string, help: string, remedy: string): Option {
  return new Option(`${flag} <${value}>`, help).argParser((text, earlier) => {
    if (earlier !== undefined) warn(`Only the last ${flag} counts. ${remedy}`);
    return text;
  });
}

export const whereOption = (help: string) => singleOption("--where", "condition", help, "Join conditions with AND.");
export const columnsOption = (help: string) => singleOption("--columns", "a,b", help, "Put commas between the names.");

/** For commander: a whole number from 0, also as 1,000,000 or 1_000_000. */
export function parseCount(text: string): number {
  const count = readCount(text);
  if (count !== undefined) return count;
  throw new InvalidArgumentError("Expected a whole number from 0, such as 1000.");
}

export function parsePort(text: string): number {
  const port = parseCount(text);
  if (port > 65_535) throw new InvalidArgumentError("A port is at most 65535.");
  return port;
}

export const jobsOption = () =>
  new Option("-j, --jobs <n>", "the workers that a large job may use (default: one for each core)").argParser(
    (text) => {
      const jobs = parseCount(text);
      if (jobs >= 1 && jobs <= MAX_JOBS) return jobs;
      throw new InvalidArgumentError(`Expected a whole number from 1 to ${MAX_JOBS}.`);
    },
  );

function parseSample(text: string): number {
  if (parseCount(text) > 0) return parseCount(text);
  throw new InvalidArgumentError("Expected a whole number from 1.");
}

/** For a command that takes tables too. */
export function withTableOptions(command: Command): Command {
  return command
    .optionsGroup("Tables:")
    .option("--at-version <n>", "a Delta version or an Iceberg snapshot's id (default: the current one)")
    .option("--sample <files>", "use only this many files, evenly spread", parseSample)
    .optionsGroup("Options:");
}

/** For commander: one of some lower-case words, typed in any case. */
export function parseChoice<Choice extends string>(...choices: Choice[]): (text: string) => Choice {
  return (text) => {
    const choice = choices.find((choice) => choice === text.trim().toLowerCase());
    if (choice) return choice;
    throw new InvalidArgumentError(`Expected one of: ${choices.join(", ")}.`);
  };
}
