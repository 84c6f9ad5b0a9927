import { createHash } from "node:crypto";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { cache, findOnPath, isExecutable, TaskError } from "./process.ts";

export interface Release {
  url: string;
  sha256: string;
}

const version = "2.3.3-0";
const releases = `https://github.com/mamba-org/micromamba-releases/releases/download/${version}`;

// The hashes are those that cashapp/hermit-packages records for this release, in micromamba.hcl.
const releaseByPlatform: Record<string, Release> = {
  "linux-x64": {
    url: `${releases}/micromamba-linux-64`,
    sha256: "9496f94a8b78c536573c93d946ec9bba74bd9ff79ee55aaa4b546e30db8f511b",
  },
  "darwin-x64": {
    url: `${releases}/micromamba-osx-64`,
    sha256: "d61b4b752be3464e7162688f568327888cd826c5ec14462e44f42816660e77fd",
  },
  "darwin-arm64": {
    url: `${releases}/micromamba-osx-arm64`,
    sha256: "aa23d0e01d6f492f43aa86720c0f4c8db91978b81f8af46a852f6c4fcf6737d5",
  },
};

/** The path of micromamba, mamba or conda: the user's own, or else a checked download kept in `folder`. */
export async function findOrFetchInstaller(
  release = releaseByPlatform[`${process.platform}-${process.arch}`],
  folder = join(cache, `micromamba-${version}`),
): Promise<string> {
  const own = findOnPath(["micromamba", "mamba", "conda"]);
  if (own) return own;
  const path = join(folder, "micromamba");
  if (isExecutable(path)) return path;
  try {
    if (!release) throw new Error(`no download is pinned for ${process.platform} on ${process.arch}`);
    await download(release, path);
    return path;
  } catch (error) {
    const reason = error instanceof Error ? error.message : error;
    throw new TaskError(`Install micromamba, mamba or conda on PATH: micromamba could not be fetched (${reason}).`);
  }
}

async function download({ url, sha256 }: Release, path: string): Promise<void> {
  const response = await fetch(url, { signal: AbortSignal.timeout(300_000) });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const program = new Uint8Array(await response.arrayBuffer());
  const actual = createHash("sha256").update(program).digest("hex");
  if (actual !== sha256) throw new Error(`its SHA-256 is ${actual}, not ${sha256}`);
  const partial = `${path}.${process.pid}`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(partial, program, { mode: 0o755 });
  await rename(partial, path);
}
