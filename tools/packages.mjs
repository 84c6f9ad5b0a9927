// Installs npm packages. It is plain JavaScript because it must run in a clone that has none.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @type {(path: string) => Record<string, {version?: string, optional?: boolean}>} */
const packagesIn = (path) => JSON.parse(readFileSync(path, "utf8")).packages;

/** @param {string} folder */
export function packagesAreInstalled(folder) {
  const record = join(folder, "node_modules", ".package-lock.json");
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(join(folder, "package-lock.json"))).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

/**
 * Installs what the folder's lockfile lists, unless it is there already. Ends the process if npm fails.
 * @param {string} folder
 */
export function installPackages(folder) {
  if (packagesAreInstalled(folder)) return;
  const install = ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"];
  // These undo what an outer `npm install --global`, `npm pack --dry-run` or `npm run` leaves in the environment.
  const own = ["--global=false", "--location=project", "--dry-run=false", `--prefix=${folder}`];
  const { status } = spawnSync("npm", [...install, ...own], { cwd: folder, stdio: ["ignore", "ignore", 2] });
  if (status !== 0) process.exit(status ?? 1);
}
