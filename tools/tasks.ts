import { writeFileSync } from "node:fs";
import { compile, productSteps } from "./build.ts";
import { allTools, tableEngines, testTools } from "./environments.ts";
import { lint } from "./lint.ts";
import { run, runInForeground, TaskError } from "./process.ts";
import { protocolTypes, typesPath } from "./protocol-types.ts";
import { runSteps } from "./steps.ts";
import { test, testNative, testToolsStep } from "./test.ts";

const build = () => runSteps(productSteps("wasm"));

const tasks: Record<string, (args: string[]) => Promise<void>> = {
  build,
  prepare: build,
  lint,
  test,
  "test-native": testNative,

  async start(args) {
    await runSteps(productSteps("wasm-dev"));
    // A relative path means what it meant where the user typed `npm start`.
    await runInForeground("dist/cli/underlay.js", ["open", ...args], process.env.INIT_CWD);
  },

  async dev() {
    const { serveForDevelopment } = await import("./dev.ts");
    await serveForDevelopment();
  },

  async bench(args) {
    await runSteps([
      ...productSteps("wasm"),
      testToolsStep,
      ["Compiling the native driver", async () => compile("release", await testTools(), "underlay_native")],
    ]);
    Object.assign(process.env, await testTools());
    await runInForeground("node_modules/.bin/tsx", ["tests/bench/run.ts", ...args]);
  },

  async types() {
    writeFileSync(typesPath, protocolTypes());
  },

  async fixtures() {
    run("python", ["-B", "-m", "fixtures.generate"], await testTools());
  },

  /** Prints the tools' variables, for `eval` in a shell. `--all` adds the heavy suite's. */
  async env(args) {
    const variables = { ...(await allTools()), ...(args.includes("--all") && (await tableEngines())) };
    for (const [name, value] of Object.entries(variables)) {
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
