/** One stage of a task, with what to call it while it runs. */
export type Step = [title: string, work: () => unknown];

/** Runs the steps in order, and says which of how many it is at. */
export async function runSteps(steps: Step[]): Promise<void> {
  for (const [index, [title, work]] of steps.entries()) {
    console.error(`[${index + 1}/${steps.length}] ${title}`);
    const start = performance.now();
    await work();
    const seconds = Math.round((performance.now() - start) / 1000);
    if (seconds >= 5) console.error(`      took ${seconds} s`);
  }
}
