import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));

/** The built command, to be run with `process.execPath`. */
export const commandPath = join(projectRoot, "dist", "cli", "underlay.js");

/** The built library for Node. */
export const libraryPath = join(projectRoot, "dist", "cli", "index.js");

/** The built page: a static folder. */
export const pagePath = join(projectRoot, "dist", "web");

export const corePath = join(projectRoot, "build", "module");

/** A file under fixtures/, such as `fixturePath("samples/tiny.parquet")`. */
export function fixturePath(...parts: string[]): string {
  return join(projectRoot, "fixtures", ...parts);
}
