// spark/check_table.py under spark-submit, with Node and the package shipped as docs/spark.md says.
import { execFile, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { googleStorage, startStandIn } from "../remote/stand-ins.ts";
import { type Environment, outcomeOf, parseLines, SEALED_ENVIRONMENT, scratch, underlay } from "../support/command.ts";
import { shellEnvironment } from "../support/installed.ts";
import { fixturePath, projectRoot } from "../support/paths.ts";
import { runProgram } from "../support/programs.ts";
import { ENGINE_ENVIRONMENT, ENGINE_TIME_LIMIT, runEngineModule } from "./tables/engines.ts";

vi.setConfig({ testTimeout: ENGINE_TIME_LIMIT });

const read = (...path: string[]) => readFileSync(join(...path), "utf8");

const BUNDLE_COMMANDS = /```sh\n([^`]*?^tar .*?)```/ms.exec(read(projectRoot, "docs/spark.md"))![1]!;
const JOB = join(scratch, "bundle/lib/node_modules/underlay/spark/check_table.py");
const damaged = join(scratch, "damaged");

beforeAll(async () => {
  // Without scripts, since a rebuild would empty dist/ under the other tests.
  const commands = `npm pack --ignore-scripts --silent '${projectRoot}'\n${BUNDLE_COMMANDS}`;
  const env = { ...shellEnvironment(join(scratch, "bundle")), npm_config_offline: "true" };
  await Promise.all([
    promisify(execFile)("sh", ["-ec", commands], { cwd: scratch, env }),
    runEngineModule("write_damaged", damaged),
  ]);
});

/** Starts the job in a new folder, which gets its findings, its summary and Spark's log of events. */
function submit(master: string, table: string, mishaps: string[] = [], env: Environment = {}) {
  const folder = mkdtempSync(join(scratch, "job-"));
  mkdirSync(join(folder, "events"));
  const variables = {
    ...SEALED_ENVIRONMENT,
    NODE_OPTIONS: `${SEALED_ENVIRONMENT.NODE_OPTIONS} --import=${new URL("tables/mishaps.mjs", import.meta.url)}`,
    MISHAPS: [...mishaps, "none"].join(" "),
    MISHAP_FOLDER: folder,
  };
  const settings = [
    "spark.eventLog.enabled=true",
    `spark.eventLog.dir=${join(folder, "events")}`,
    "spark.eventLog.compress=false",
    "spark.eventLog.rolling.enabled=false",
  ];
  const child = spawn(
    join(ENGINE_ENVIRONMENT.SPARK_HOME, "bin/spark-submit"),
    [
      ...["--master", master, "--archives", `${join(scratch, "underlay.tar.gz")}#underlay`],
      ...settings.flatMap((setting) => ["--conf", setting]),
      ...[JOB, table, join(folder, "findings"), "--summary", "summary.json", "--tasks", "5"],
    ],
    { cwd: folder, env: { ...ENGINE_ENVIRONMENT, ...variables, ...env } },
  );
  onTestFinished(() => void child.kill());
  return { folder, pid: child.pid!, outcome: outcomeOf(child) };
}

async function checkOnOneMachine(table: string, env: Environment = {}) {
  const summary = join(mkdtempSync(join(scratch, "alone-")), "summary.json");
  const [json, text] = await Promise.all([
    underlay(["check", table, "--json", "--summary", summary], env),
    underlay(["check", table], env),
  ]);
  return {
    ...json,
    summary: JSON.parse(read(summary)),
    count: /^\d+ files: .*\n(Across .*\n)?/m.exec(text.stdout)![0],
  };
}

async function expectSame(job: ReturnType<typeof submit>, alone: Awaited<ReturnType<typeof checkOnOneMachine>>) {
  const { code, stdout, stderr } = await job.outcome;
  expect(code, (stdout + stderr).slice(-8000)).toBe(alone.code);
  expect(stdout).toContain(alone.count);
  expect(JSON.parse(read(job.folder, "summary.json"))).toEqual(alone.summary);
  const rows: { json: string }[] = JSON.parse(await runEngineModule("read_findings", join(job.folder, "findings")));
  expect(rows.map(({ json }) => json).sort()).toEqual(alone.stdout.split("\n").filter(Boolean).sort());
  for (const { json, ...columns } of rows) expect(JSON.parse(json)).toMatchObject(columns);
}

/** A process and those above it, nearest first. */
function ancestry(pid: number): { pid: number; command: string }[] {
  if (pid <= 1) return [];
  const [, parent, command] = /(\d+) (.*)/s.exec(runProgram("ps", "-ww", "-o", "ppid=,args=", "-p", `${pid}`))!;
  return [{ pid, command: command! }, ...ancestry(Number(parent))];
}

test("gives one machine's answer, though an executor is killed, commands die and the table changes", async () => {
  const alone = await checkOnOneMachine(damaged);
  expect(alone).toMatchObject({ code: 1, summary: { files: 24, failed: 4 } });
  expect(parseLines(alone.stdout).map(({ code }) => code)).toContain("schema-conflict");

  const job = submit("local-cluster[2,1,1024]", damaged, ["none", "hang", "crash", "kill"]);
  const marker = join(job.folder, "hanging");
  const hanging = await Promise.race([
    vi.waitUntil(() => existsSync(marker) && Number(read(marker)), { timeout: ENGINE_TIME_LIMIT, interval: 100 }),
    job.outcome.then(({ stderr }) => Promise.reject(new Error(`The job ended early: ${stderr.slice(-5000)}`))),
  ]);

  // A later version has none of these files, so a task that read it would not find its share.
  const removals = parseLines(read(damaged, "_delta_log", `${"1".padStart(20, "0")}.json`))
    .filter(({ add }) => add)
    .map(({ add }) => `${JSON.stringify({ remove: { path: add.path, dataChange: true } })}\n`);
  writeFileSync(join(damaged, "_delta_log", `${"2".padStart(20, "0")}.json`), removals.join(""));

  const above = ancestry(hanging);
  expect(above.map(({ pid }) => pid)).toContain(job.pid);
  const executor = above.find(({ command }) => command.includes("CoarseGrainedExecutorBackend"))!;
  process.kill(executor.pid, "SIGKILL");

  await expectSame(job, alone);
  const [log] = readdirSync(join(job.folder, "events")).filter((name) => !name.startsWith("."));
  const ends = parseLines(read(job.folder, "events", log!)).flatMap((event) => event["Task End Reason"] ?? []);
  expect(ends).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        Reason: "ExecutorLostFailure",
        "Executor ID": /--executor-id (\d+)/.exec(executor.command)![1],
      }),
      expect.objectContaining({ Description: expect.stringContaining("The test made this command crash") }),
      expect.objectContaining({ Description: expect.stringContaining("did not finish (exit code -9)") }),
    ]),
  );
});

test("finds a conflict between a folder's files, which no one share shows", async () => {
  const folder = join(scratch, "folder");
  await runEngineModule("write_conflict", folder);
  symlinkSync("nowhere", join(folder, "region=east", "gone.parquet"));
  const alone = await checkOnOneMachine(folder);
  expect(alone.count).toBe("4 files: 3 passed, 0 failed, 1 not wholly checked\nAcross the files: 1 error\n");

  await expectSame(submit("local[2]", folder), alone);
});

test("names an object that the store refuses, and exits 3", async () => {
  const tiny = readFileSync(fixturePath("samples/tiny.parquet"));
  const bucket = googleStorage(Object.fromEntries([1, 2, 3].map((day) => [`t/day=${day}/part-${day}.parquet`, tiny])));
  using store = await startStandIn((url, headers) =>
    url.pathname.endsWith("part-2.parquet") ? { status: 403 } : bucket(url, headers),
  );
  const env = { STORAGE_EMULATOR_HOST: store.origin };
  const alone = await checkOnOneMachine("gs://bucket/t/", env);
  expect(alone).toMatchObject({ code: 3, summary: { passed: 2, unchecked: 1 } });

  const job = submit("local[2]", "gs://bucket/t/", [], env);
  await expectSame(job, alone);
  // spark-submit sends both of a Python program's streams to its own standard output.
  expect((await job.outcome).stdout).toContain("gs://bucket/t/day=2/part-2.parquet");
});

test("gives no verdict when Spark gives up on a task", async () => {
  // In local mode, Spark tries a task once.
  const job = submit("local[2]", damaged, ["crash"]);
  const { code, stdout } = await job.outcome;
  expect(code).toBe(70);
  expect(stdout).toContain("The test made this command crash");
  expect(stdout).not.toContain("passed");
  expect(existsSync(join(job.folder, "summary.json"))).toBe(false);
  expect(existsSync(join(job.folder, "findings", "_SUCCESS"))).toBe(false);
});

test("balances shares by bytes, and makes no empty one", async () => {
  const sizes = JSON.stringify({ a: 1e9, b: 4e9, c: 1e9, d: 2e9 });
  const shares = async (count: string) => JSON.parse(await runEngineModule("print_shares", sizes, count));
  expect(await shares("2")).toEqual([["b"], ["d", "a", "c"]]);
  expect(await shares("9")).toEqual([["b"], ["d"], ["a"], ["c"]]);
});
