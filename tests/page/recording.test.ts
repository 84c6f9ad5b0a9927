import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { recordingOf, startRecording } from "../support/recording.ts";
import { drop, expectAccessible, expectText, fragmentOf, pageUnderTest, region } from "./support.ts";

const app = pageUnderTest();
const sorted = fixture("samples/sorted");
const content = readFileSync(sorted.path);
const footer: [number, number] = [content.length - 8 - sorted.manifest.footer_length, content.length];
const json = (value: object) => Buffer.from(JSON.stringify(value));

test("a dropped recording is explained, linked to its bytes, and compared with a second", async () => {
  const page = await app.open("sample=sorted&columns=order_id");
  await drop(page, "before.json", json(recordingOf(content, [footer, [4, 9000], [5000, 14_000]], ["Python/3.13"])));
  await expectText(region(page, "Explanation")).toMatch(/4\.00 KB read again.*Read-ahead.*cache_type="none"/s);
  await expectText(region(page, "File map")).toContain("more than once");
  await expectAccessible(page);

  await page.getByRole("application", { name: /Requests on a time axis\. before\.json: 3 requests/ }).focus();
  for (const _ of [0, 1]) await page.keyboard.press("ArrowDown");
  await expect.poll(() => fragmentOf(page).byte).toBe("4-9000");

  await drop(page, "after.json", json(recordingOf(content, [footer])));
  await expectText(region(page, "Explanation")).toMatch(/requests\s+3\s+1\s+−2/);
});

test("a recording of another file is refused, and so is one with no file open", async () => {
  const page = await app.open("sample=tiny");
  await drop(page, "run.json", json(recordingOf(content, [footer])));
  await expectText(page.getByRole("alert")).toContain("another file");
  const start = await app.open();
  await drop(start, "run.json", json(recordingOf(content, [footer])));
  await expectText(start.getByRole("alert")).toContain("is a recording");
});

test("the page watches a recording as it grows, and its own reads stay out of it", async () => {
  await using run = await startRecording(sorted.path, join(scratch, "live.json"));
  const page = await app.visit(run.page);
  await page.getByText("Nothing has been asked for").waitFor();
  for (const count of ["1 request ", "2 requests"]) {
    await (await fetch(run.url, { headers: { range: "bytes=-8" } })).arrayBuffer();
    await expectText(region(page, "Explanation")).toContain(count);
  }
  await run.stop();
  await page.getByText("stopped", { exact: true }).waitFor();
});
