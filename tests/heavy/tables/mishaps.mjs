// Loaded into each command that the Spark job starts. A run of `check --only` suffers the first mishap in $MISHAPS that
// no other run has taken. Files in $MISHAP_FOLDER tell which are taken, and the process id of the run that hangs.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isMainThread } from "node:worker_threads";

const MISHAPS = {
  none() {},
  crash() {
    throw new Error("The test made this command crash.");
  },
  // These two come once the findings and the summary have been written.
  kill: () => process.on("exit", () => process.kill(process.pid, "SIGKILL")),
  hang: () =>
    process.on("exit", () => {
      writeFileSync(join(process.env.MISHAP_FOLDER, "hanging"), `${process.pid}`);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400_000);
    }),
};

function take(_, place) {
  try {
    writeFileSync(join(process.env.MISHAP_FOLDER, `${place}`), "", { flag: "wx" });
    return true;
  } catch (error) {
    if (error.code === "EEXIST") return false;
    throw error;
  }
}

if (isMainThread && process.argv.includes("--only")) MISHAPS[process.env.MISHAPS.split(" ").find(take) ?? "none"]();
