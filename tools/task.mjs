// Runs one of the tasks in tasks.ts. It is plain JavaScript because it must start in a clone with no packages.
import { fileURLToPath } from "node:url";
import { installPackages, packagesAreInstalled } from "./packages.mjs";
import { platformProblem } from "./platform.mjs";
import { installProblem, prepareNeedsBuild } from "./prepare.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const [task = "", ...args] = process.argv.slice(2);

if (task === "prepare" && !prepareNeedsBuild(root)) process.exit(0);

const problem = platformProblem() ?? installProblem();
if (problem) {
  console.error(problem);
  process.exit(1);
}

if (!packagesAreInstalled(root)) {
  console.error("Installing npm packages, which the steps that follow need");
  installPackages(root);
}

const { register } = await import("tsx/esm/api");
register();
const { runTask } = await import("./tasks.ts");
await runTask(task, args);
