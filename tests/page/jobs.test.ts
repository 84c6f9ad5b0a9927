import { join } from "node:path";
import type { Worker } from "playwright-core";
import { expect, test } from "vitest";
import { scratch } from "../support/command.ts";
import { runPython } from "../support/python.ts";
import { clickByte, expectText, goToOffset, pageUnderTest, region } from "./support.ts";

const app = pageUnderTest();
const made = runPython<{ damaged_groups: number[] }>("large_file", scratch);

test("a long check runs in workers of its own, so clicks are answered meanwhile, and outlives their death", async () => {
  const page = await app.openFile(join(scratch, "damaged.parquet"), "tab=findings");
  await page.getByText("No problem was found in the footer").waitFor();
  expect(page.workers()).toHaveLength(1);

  // From now on, a new worker gets the message that starts it, and none of its work.
  await page.workers()[0]!.evaluate(`{
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      post.call(this, message);
      this.postMessage = () => {};
    };
  }`);
  const helpers: Worker[] = [];
  page.on("worker", (worker) => helpers.push(worker));
  await page.getByRole("button", { name: /Check every page/ }).click();
  await expect.poll(() => helpers.length).toBeGreaterThan(0);

  await goToOffset(page, "0");
  await clickByte(page, 1);
  await expectText(region(page, "Inspector")).toContain("PAR1");
  await region(page, "Views").getByRole("progressbar").waitFor();

  await expect.poll(() => helpers.length).toBe(Math.min(4, await page.evaluate(() => navigator.hardwareConcurrency)));
  for (const helper of helpers) await helper.evaluate("setTimeout(close)");
  await page.getByRole("tab", { name: new RegExp(`Findings.*${made.damaged_groups.length} errors`) }).waitFor();
  expect(await page.getByText("was restarted").count()).toBe(0);
});

test("workers find what is there, and end with their job", async () => {
  const page = await app.openFile(join(scratch, "damaged.parquet"), "tab=findings");
  await page.getByText("No problem was found in the footer").waitFor();
  const started = page.waitForEvent("worker");
  await page.getByRole("button", { name: /Check every page/ }).click();
  await started;
  await page.getByRole("tab", { name: new RegExp(`Findings.*${made.damaged_groups.length} errors`) }).waitFor();
  await expect.poll(() => page.workers().length).toBe(1);
});
