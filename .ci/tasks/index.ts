import { availableParallelism } from "node:os";
import { buildProduct, compile } from "./build.ts";
import { lint } from "./lint.ts";
import { packageProgram, run, runInForeground, TaskError } from "./process.ts";
import { testTools } from "./tools.ts";

const tasks: Record<string, (args: string[]) => Promise<void>> = {
  build: buildProduct,
  prepare: buildProduct,
  lint,

  async start(args) {
    await buildProduct();
    // A relative path means what it meant where the user typed `npm start`.
    await runInForeground("dist/cli/underlay.js", ["open", ...args], process.env.INIT_CWD);
  },

  async dev() {
    const { serveForDevelopment } = await import("./dev.ts");
    await serveForDevelopment();
  },

  /** Arguments choose among Vitest's files, and leave the native tests out. */
  async test(args) {
    const tools = await testTools();
    if (args.length === 0) {
      compile("native", tools);
      run("ctest", ["--preset", "native", "--parallel", `${availableParallelism()}`], tools);
    }
    await buildProduct();
    const { installChromiumIfAbsent } = await import("./chromium.ts");
    installChromiumIfAbsent();
    run(packageProgram("vitest"), ["run", ...args], tools);
  },

  async bench(args) {
    const tools = await testTools();
    await buildProduct();
    compile("release", tools, "underlay_native");
    Object.assign(process.env, tools);
    await runInForeground("node_modules/.bin/tsx", ["tests/bench/run.ts", ...args]);
  },

  async fixtures() {
    run("python", ["-B", "-m", "fixtures.generate"], await testTools());
  },

  /** Prints the tools' variables, for `eval` in a shell. */
  async env() {
    for (const [name, value] of Object.entries(await testTools())) {
      console.log(`export ${name}='${value.replaceAll("'", "'\\''")}'`);
    }
  },
};

export async function runTask(name: string, args: string[]): Promise<void> {
  try {
    const task = tasks[name];
    if (!task) throw new TaskError(`No task is named "${name}". The tasks: ${Object.keys(tasks).join(", ")}.`);
    await task(args);
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
