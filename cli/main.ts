import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { exitCleanlyAfter } from "./exit.ts";
import { EXIT_CODES, reportError } from "./terminal/report.ts";
import { safe } from "./terminal/text.ts";

type Load = () => Promise<{ default: Command }>;

/** In the order of the help, under the question that they answer. Each module's default export is a commander Command. */
const QUESTIONS: Record<string, Record<string, Load>> = {
  "What is in it?": {
    open: () => import("./commands/open.ts"),
    schema: () => import("./commands/schema.ts"),
    meta: () => import("./commands/meta.ts"),
    rows: () => import("./commands/rows.ts"),
    files: () => import("./commands/files.ts"),
  },
  "Is it sound, and why won't my engine read it?": {
    check: () => import("./commands/check.ts"),
    recover: () => import("./commands/recover.ts"),
  },
  "Why is it large, or slow to query?": {
    sizes: () => import("./commands/sizes.ts"),
    scan: () => import("./commands/scan.ts"),
    record: () => import("./commands/record.ts"),
    trace: () => import("./commands/trace.ts"),
    advise: () => import("./commands/advise.ts"),
    diff: () => import("./commands/diff.ts"),
  },
  "How is it stored?": {
    chunks: () => import("./commands/chunks.ts"),
    pages: () => import("./commands/pages.ts"),
    tree: () => import("./commands/tree.ts"),
    at: () => import("./commands/at.ts"),
    locate: () => import("./commands/locate.ts"),
  },
};
const COMMANDS = Object.entries(QUESTIONS).flatMap(([question, commands]) =>
  Object.entries(commands).map(([name, load]) => ({ name, load, question })),
);

const EPILOGUE = `
SOURCE is a path, or an http(s)://, s3://, gs://, az:// or hf:// URL.
Most commands also take a folder, a glob, or a Delta or Iceberg table.

Examples:
  underlay orders.parquet                     explore a file in the browser
  underlay schema s3://bucket/orders.parquet  read only the footer
  underlay check lake/ --quiet                is this table healthy?
  underlay at orders.parquet end-8            what is this byte?
  underlay help rows                          one command's options and examples

Exit codes:
  0 done   1 damaged or not Parquet   2 wrong usage   3 source unreadable
  4 valid, but needs a key or something unsupported   70 a bug in Underlay`;

const program = new Command("underlay")
  .description("Explain every byte of a Parquet file, local or remote.")
  .usage("[command] SOURCE [options]")
  .version(manifest.version)
  .addHelpText("after", EPILOGUE)
  .configureOutput({ outputError: (text, write) => write(text.split("\n").map(safe).join("\n")) })
  .exitOverride();

async function main(): Promise<void> {
  // Start-up time matters in scripts, so a named command is the only one loaded.
  const named = COMMANDS.filter(({ name }) => name === process.argv[2]);
  for (const { name, load, question } of named.length > 0 ? named : COMMANDS) {
    const { default: command } = await load();
    command.helpGroup(question).exitOverride().configureOutput(program.configureOutput());
    command.showHelpAfterError(`Run 'underlay ${name} --help' for usage.`);
    program.addCommand(command, { isDefault: name === "open" });
  }
  await program.parseAsync();
}

// Node's own exit code for these is 1, which would mean that the file is damaged.
process.on("uncaughtException", (error) => {
  reportError(error);
  process.exit();
});

// Not awaited: a lazily loaded chunk may import from this one, and the two would wait for each other.
const ended = main().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_CODES.misuse;
  else reportError(error);
});
exitCleanlyAfter(ended);
