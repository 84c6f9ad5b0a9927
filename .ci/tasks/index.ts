import { TaskError } from "./process.ts";
import { testTools } from "./tools.ts";

const tasks: Record<string, (args: string[]) => Promise<void>> = {
  /** Prints the tools' variables, for `eval` in a shell. */
  async env() {
    for (const [name, value] of Object.entries(await testTools())) {
      console.log(`export ${name}='${value.replaceAll("'", "'\\''")}'`);
    }
  },
};

export async function runTask(name: string, args: string[]): Promise<void> {
  try {
    const task = tasks[name];
    if (!task) throw new TaskError(`No task is named "${name}". The tasks: ${Object.keys(tasks).join(", ")}.`);
    await task(args);
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
