// Runs one of the tasks in tasks/index.ts. It is plain JavaScript because it must start in a clone with no packages.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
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
