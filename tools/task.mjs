// Runs one of the tasks in tasks.ts. It is plain JavaScript because it must start in a clone with no packages.
import { realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { installPackages, packagesAreInstalled } from "./packages.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const [task = "", ...args] = process.argv.slice(2);

// npm runs `prepare` before it packs this project or installs it elsewhere, which need a build. It also does after
// each `npm install` in the checkout, which does not.
function prepareNeedsBuild() {
  const { npm_command: command = "", npm_config_local_prefix: project = ".", ...settings } = process.env;
  if (settings.npm_config_ignore_scripts === "true") return false;
  if (["pack", "publish", "link"].includes(command) || settings.npm_config_global === "true") return true;
  return realpathSync(project) !== realpathSync(root);
}

if (task === "prepare" && !prepareNeedsBuild()) process.exit(0);

if (!packagesAreInstalled(root)) {
  console.error("Installing npm packages, which the steps that follow need");
  installPackages(root);
}

const { register } = await import("tsx/esm/api");
register();
const { runTask } = await import("./tasks.ts");
await runTask(task, args);
