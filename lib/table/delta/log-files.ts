// Which files of a _delta_log make up one version.
import { badLog, badVersion } from "../snapshot.ts";

const COMMIT = /^(\d{20})\.json$/;
const CHECKPOINT =
  /^(\d{20})\.checkpoint(?:\.(\d{10})\.(\d{10})\.parquet|\.parquet|\.[0-9a-f-]{36}\.(?:json|parquet))$/i;
const COMPACTION = /^(\d{20})\.(\d{20})\.compacted\.json$/;

export const isDeltaLogName = (name: string) => COMMIT.test(name) || CHECKPOINT.test(name);

export interface LogFiles {
  version: number;
  /** The parts of the newest whole checkpoint at or before it, if there is one. */
  checkpoint: string[];
  /** Those that follow, in order. */
  commits: string[];
}

/** A checkpoint whose writer died lacks some of its parts, and does not count. */
function wholeCheckpoints(names: string[]): Map<number, string[]> {
  const parts = new Map<string, string[]>();
  const whole = new Map<number, string[]>();
  for (const name of names) {
    const [, version, , count] = CHECKPOINT.exec(name) ?? [];
    if (version === undefined) continue;
    const key = count ? `${version} ${count}` : name;
    const found = [...(parts.get(key) ?? []), name];
    parts.set(key, found);
    if (found.length === Number(count ?? 1)) whole.set(Number(version), found);
  }
  return whole;
}

export function chooseLogFiles(log: string, names: string[], wanted: string | undefined): LogFiles {
  const checkpoints = wholeCheckpoints(names.toSorted());
  /** By first version. A compaction stands in only for commits that are gone. */
  const steps = new Map<number, { name: string; last: number }>();
  for (const pattern of [COMPACTION, COMMIT]) {
    for (const name of names) {
      const [, first, last = first] = pattern.exec(name) ?? [];
      if (first !== undefined) steps.set(Number(first), { name, last: Number(last) });
    }
  }
  const versions = [...checkpoints.keys(), ...[...steps.values()].map(({ last }) => last)];
  if (versions.length === 0) throw badLog(log, "has no commit and no whole checkpoint");
  const latest = versions.reduce((a, b) => Math.max(a, b));
  const version = wanted === undefined ? latest : Number(wanted);
  if (!(version >= 0 && version <= latest))
    throw badVersion(`The table has no version ${wanted}: its latest is ${latest}.`);

  const start = [...checkpoints.keys()].reduce((best, each) => (each <= version ? Math.max(best, each) : best), -1);
  const commits: string[] = [];
  for (let next = start + 1; next <= version; ) {
    const step = steps.get(next);
    if (!step || step.last > version) {
      const earliest = [...checkpoints.keys()].find((each) => each > version);
      if (earliest === undefined)
        throw badLog(log, `lacks the commit ${next}, so version ${version} cannot be rebuilt`);
      throw badVersion(`Version ${version} is no longer in the log. The next that can be read is ${earliest}.`);
    }
    commits.push(step.name);
    next = step.last + 1;
  }
  return { version, checkpoint: checkpoints.get(start) ?? [], commits };
}
