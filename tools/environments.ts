import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { findOrFetchInstaller } from "./micromamba.ts";
import { cache, findOnPath, root, run, type Variables } from "./process.ts";

const shortHash = (content: string | Buffer) => createHash("sha256").update(content).digest("hex").slice(0, 12);

type EnvironmentName = "build" | "binaryen" | "test" | "lint" | "spark-delta" | "iceberg" | "readers" | "datafusion";

/** The prefix of one of environments/, installed on first use and again whenever its file changes. */
async function environment(name: EnvironmentName): Promise<string> {
  const file = join(root, "tools", "environments", `${name}.yml`);
  const prefix = join(cache, `${name}-${shortHash(readFileSync(file))}`);
  const stamp = join(prefix, ".complete");
  if (existsSync(stamp)) return prefix;

  const installer = await findOrFetchInstaller();
  console.error(`      Installing the ${name} tools from conda-forge into ${prefix}. This happens once.`);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  const packages = [...readFileSync(file, "utf8").matchAll(/^ {2}- (?!conda-forge)(\S+)/gm)].map(
    (line) => `${line[1]}`,
  );
  // The packages are named one by one because conda's `create`, unlike micromamba's, cannot read the YAML file.
  const ownRoot: Variables =
    basename(installer) === "micromamba" && !process.env.MAMBA_ROOT_PREFIX
      ? { MAMBA_ROOT_PREFIX: join(cache, "mamba") }
      : {};
  run(installer, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...packages], ownRoot);
  writeFileSync(stamp, "");
  return prefix;
}

/** A folder with only the user's Node and npm, to go on PATH ahead of those that come with Emscripten. */
function ownNodeFolder(): string {
  const folder = join(cache, `node-${shortHash(process.execPath)}`);
  mkdirSync(folder, { recursive: true });
  const programs = { node: process.execPath, npm: findOnPath(["npm"]), npx: findOnPath(["npx"]) };
  for (const [name, path] of Object.entries(programs)) {
    if (path && !existsSync(join(folder, name))) {
      rmSync(join(folder, name), { force: true });
      symlinkSync(path, join(folder, name));
    }
  }
  return folder;
}

async function variablesFor(prefixes: string[], build: string): Promise<Variables> {
  const folders = [ownNodeFolder(), ...prefixes.map((prefix) => join(prefix, "bin"))];
  return {
    PATH: [...folders, process.env.PATH].join(delimiter),
    CMAKE_PREFIX_PATH: prefixes.join(delimiter),
    EMSCRIPTEN: dirname(realpathSync(join(build, "bin", "emcc"))),
    EM_BINARYEN_ROOT: await environment("binaryen"),
    CCACHE_DIR: process.env.CCACHE_DIR || join(cache, "ccache"),
    UNDERLAY_CACHE: cache,
    EMCC_LOGGING: "0",
  };
}

/** The variables under which the WebAssembly module builds. */
export async function buildTools(): Promise<Variables> {
  const build = await environment("build");
  return variablesFor([build], build);
}

/** The same, with the native compiler, Catch2, the Python linters and a Python that has the Parquet libraries. */
export async function testTools(): Promise<Variables> {
  const build = await environment("build");
  return variablesFor([await environment("test"), build], build);
}

/** The same again, with the C++ linters, and their version of the compiler ahead of the tests'. */
export async function lintTools(): Promise<Variables> {
  const build = await environment("build");
  return variablesFor([await environment("lint"), await environment("test"), build], build);
}

/** Where the heavy suite finds the engines that write and read tables. Each has a Python of its own, so none goes on PATH. */
export async function tableEngines(): Promise<Variables> {
  return {
    UNDERLAY_SPARK_DELTA: await environment("spark-delta"),
    UNDERLAY_ICEBERG: await environment("iceberg"),
    UNDERLAY_READERS: await environment("readers"),
    UNDERLAY_DATAFUSION: await environment("datafusion"),
  };
}

/** Every tool, for working by hand. `clang++` is the tests' compiler. */
export async function allTools(): Promise<Variables> {
  const build = await environment("build");
  return variablesFor([await environment("test"), await environment("lint"), build], build);
}
