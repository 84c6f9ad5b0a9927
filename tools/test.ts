import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { startTask } from "./background.ts";
import { FIREFOX, HEADLESS_CHROMIUM, installBrowsers } from "./browsers.ts";
import { compile, productSteps } from "./build.ts";
import { tableEngines, testTools } from "./environments.ts";
import { installPackages } from "./packages.mjs";
import { packageProgram, root, run } from "./process.ts";
import { runSteps, type Step } from "./steps.ts";

export const testToolsStep: Step = [
  "Finding the test tools",
  () => {
    installPackages(join(root, "tests"));
    return testTools();
  },
];

const tableEnginesStep: Step = ["Finding Spark, delta-rs, PyIceberg and DataFusion", tableEngines];

/** Compiles the native tests, and runs them under ASan and UBSan. */
export async function testNative(): Promise<void> {
  const tools = await testTools();
  compile("native", tools);
  run("ctest", ["--preset", "native", "--parallel", `${availableParallelism()}`, "--timeout", "600"], tools);
}

/** Runs the native tests during `steps`, whose links and bundling leave all but one core idle. */
function withNativeTests(steps: Step[]): Step[] {
  let finish: () => Promise<void>;
  function start(): void {
    finish = startTask("test-native");
  }
  return [
    ["Starting to compile and run the native tests, under ASan and UBSan", start],
    ...steps,
    ["Waiting for the native tests", () => finish()],
  ];
}

function reportHeavySuiteNotRun(): void {
  const files = readdirSync(join(root, "tests", "heavy")).filter((name) => name.endsWith(".test.ts"));
  console.error(`Not run: the heavy suite in tests/heavy (${files.join(", ")}). \`npm test -- --all\` runs it too.`);
}

/** `--all` adds the heavy suite, and tests the optimised module. Other arguments go to Vitest, which then runs alone. */
export async function test(args: string[]): Promise<void> {
  const all = args.includes("--all");
  const vitestArgs = args.filter((each) => each !== "--all");
  const suites = all ? [] : ["--exclude", "tests/heavy/**"];
  const product = productSteps(all ? "wasm" : "wasm-dev");
  await runSteps([
    ["Finding the browsers", () => installBrowsers(all ? [HEADLESS_CHROMIUM, FIREFOX] : [HEADLESS_CHROMIUM])],
    testToolsStep,
    ...(all ? [tableEnginesStep] : []),
    ...(vitestArgs.length === 0 ? withNativeTests(product) : product),
    [
      "Testing the library, the command and the page",
      async () => {
        const tools = { ...(await testTools()), ...(all && (await tableEngines())) };
        run(packageProgram("vitest"), ["run", ...suites, ...vitestArgs], tools);
      },
    ],
  ]);
  if (vitestArgs.length > 0) console.error("Not run: the native tests, and the files that the arguments leave out.");
  if (!all) reportHeavySuiteNotRun();
}
