import { Command, Help, InvalidArgumentError } from "commander";
import { readCount } from "../host/units.ts";

export const SOURCE_HELP = "a path, or an http(s)://, s3://, gs://, az:// or hf:// URL";
export const COLUMN_HELP = "a dotted path; a part in double quotes is taken literally";
export const CONDITION_HELP = `an SQL condition, such as "amount > 100 AND country IN ('SE', 'NO')"`;

/** The flags that every command has. */
export interface SharedOptions {
  json?: boolean;
  keys?: string;
  yes?: boolean;
  download?: boolean;
}

export interface CommandHelp {
  /** One line, for the list of commands. */
  summary: string;
  /** Further sentences for the command's own help. */
  details?: string;
  /** Command lines, without the leading "underlay". */
  examples: string[];
}

/** A command with the shared flags. Add its arguments, flags and action, and list its module in main.ts. */
export function defineCommand(name: string, { summary, details, examples }: CommandHelp): Command {
  const sentence = `${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`;
  return new Command(name)
    .summary(summary)
    .description(details ? `${sentence} ${details}` : sentence)
    .optionsGroup("Common options:")
    .option("--json", "print JSON, for programs")
    .option("--keys <file>", 'decryption keys, as {"keys": {"KEY_ID": "HEX"}, "aad_prefix": "TEXT"}')
    .option("-y, --yes", "do not ask before fetching much from a remote source")
    .option("--download", "fetch a remote object whole, for a server that does not serve ranges")
    .helpOption("-h, --help", "show this help")
    .optionsGroup("Options:")
    .configureHelp({
      // Groups appear in the order of their first flag, and the command's own should lead.
      groupItems: (all, visible, groupOf) => new Help().groupItems(all.toReversed(), visible, groupOf),
    })
    .addHelpText("after", `\nExamples:\n${examples.map((example) => `  underlay ${example}`).join("\n")}`);
}

/** For commander: a whole number from 0, also as 1,000,000 or 1_000_000. */
export function parseCount(text: string): number {
  const count = readCount(text);
  if (count !== undefined) return count;
  throw new InvalidArgumentError("Expected a whole number from 0, such as 1000.");
}

/** For commander: one of some lower-case words, typed in any case. */
export function parseChoice<Choice extends string>(...choices: Choice[]): (text: string) => Choice {
  return (text) => {
    const choice = choices.find((choice) => choice === text.trim().toLowerCase());
    if (choice) return choice;
    throw new InvalidArgumentError(`Expected one of: ${choices.join(", ")}.`);
  };
}
