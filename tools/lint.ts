import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { buildModule } from "./build.ts";
import { buildTools, lintTools } from "./environments.ts";
import { packageProgram, root, run, TaskError, type Variables } from "./process.ts";
import { tidy } from "./tidy.ts";

/** The project's files that match any of the patterns, committed or not. */
function projectFiles(...patterns: string[]): string[] {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...patterns];
  const listed = execFileSync("git", args, { cwd: root, encoding: "utf8" }).split("\0");
  return listed.filter((path) => path && existsSync(join(root, path)));
}

const linters: Record<string, (tools: Variables) => void | Promise<void>> = {
  biome: () => run(packageProgram("biome"), ["ci", "--error-on-warnings"]),
  ruff(tools) {
    run("ruff", ["format", "--check"], tools);
    run("ruff", ["check"], tools);
  },
  mypy: (tools) => run("mypy", projectFiles("*.py", ":!tests"), tools),
  "clang-format": (tools) => run("clang-format", ["--dry-run", "--Werror", ...projectFiles("*.[ch]pp")], tools),
  async tsc() {
    // The module's type declarations come out of its link.
    if (!existsSync(join(root, "build", "module", "underlay.d.mts"))) buildModule("wasm-dev", await buildTools());
    run(packageProgram("tsc"), []);
  },
  "clang-tidy": tidy,
};

/** Runs the named linters, or all of them. One that fails does not stop the rest. */
export async function lint(names: string[]): Promise<void> {
  const tools = await lintTools();
  const failed: string[] = [];
  for (const name of names.length > 0 ? names : Object.keys(linters)) {
    const linter = linters[name];
    if (!linter) throw new TaskError(`No linter is named "${name}". The linters: ${Object.keys(linters).join(", ")}.`);
    console.error(`\n== ${name}`);
    try {
      await linter(tools);
    } catch (error) {
      if (!(error instanceof TaskError)) throw error;
      console.error(error.message);
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new TaskError(`\nFailed: ${failed.join(", ")}`);
}
