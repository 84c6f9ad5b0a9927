// Starting the engines of tools/environments/spark-delta.yml and iceberg.yml.
import { execFile } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Environment, scratch } from "../../support/command.ts";
import { projectRoot } from "../../support/paths.ts";

function prefixIn(variable: string): string {
  const prefix = process.env[variable];
  if (prefix) return prefix;
  throw new Error(`${variable} is not set. Run \`npm test -- --all\`, or \`eval "$(node tools/task.mjs env --all)"\`.`);
}

const sparkDelta = prefixIn("UNDERLAY_SPARK_DELTA");

/** Spark's workers write below its home, so the tests have one of their own. */
function makeSparkHome(): string {
  const home = join(scratch, "spark-home");
  mkdirSync(home);
  for (const name of ["bin", "jars", "python"]) {
    symlinkSync(join(sparkDelta, "lib/python3.12/site-packages/pyspark", name), join(home, name));
  }
  return home;
}

/** Nothing is inherited, so no engine finds a credential, a proxy or a cluster. */
export const ENGINE_ENVIRONMENT = {
  PATH: "/usr/bin:/bin",
  HOME: scratch,
  TMPDIR: scratch,
  LC_ALL: "C.UTF-8",
  TZ: "UTC",
  JAVA_HOME: join(sparkDelta, "lib/jvm"),
  PYSPARK_PYTHON: join(sparkDelta, "bin/python"),
  SPARK_HOME: makeSparkHome(),
  SPARK_CONF_DIR: join(import.meta.dirname, "spark-conf"),
  SPARK_LOCAL_DIRS: scratch,
  SPARK_LOCAL_IP: "127.0.0.1",
  SPARK_LOCAL_HOSTNAME: "127.0.0.1",
  SPARK_SCALA_VERSION: "2.13",
} satisfies Environment;

/** Only to end a hang: a JVM starts slowly on a busy machine. */
export const ENGINE_TIME_LIMIT = 400_000;

/** Runs a module of this folder, or one that is named in full, under the Python that has its engine, and returns what it printed. */
export async function runEngineModule(module: string, ...args: string[]): Promise<string> {
  const python = join(module.endsWith("iceberg") ? prefixIn("UNDERLAY_ICEBERG") : sparkDelta, "bin/python");
  const { stdout } = await promisify(execFile)(
    python,
    ["-B", "-m", "tests.support.run_module", module.includes(".") ? module : `tests.heavy.tables.${module}`, ...args],
    {
      cwd: projectRoot,
      env: ENGINE_ENVIRONMENT,
      timeout: ENGINE_TIME_LIMIT,
      killSignal: "SIGKILL",
      maxBuffer: 2 ** 26,
    },
  );
  return stdout;
}
