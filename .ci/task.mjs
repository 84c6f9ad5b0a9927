// Runs one of the tasks in tasks/index.ts. It is plain JavaScript because it must start in a clone with no packages.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("..", import.meta.url);

/** @type {(path: string) => Record<string, {version?: string, optional?: boolean}>} */
const packagesIn = (path) => JSON.parse(readFileSync(new URL(path, root), "utf8")).packages;

function packagesAreInstalled() {
  if (!existsSync(new URL("node_modules/.package-lock.json", root))) return false;
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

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

if (!packagesAreInstalled()) {
  const install = ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"];
  // The last two undo what an outer `npm install --global` or `npm pack --dry-run` leaves in the environment.
  const { status } = spawnSync("npm", [...install, "--global=false", "--dry-run=false"], {
    cwd: fileURLToPath(root),
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}

const { register } = await import("tsx/esm/api");
register();
const { runTask } = await import("./tasks/index.ts");
await runTask(task, args);
