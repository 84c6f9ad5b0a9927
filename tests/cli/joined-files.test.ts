import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BlobSource } from "../../lib/blob-source.ts";
import { Session } from "../../lib/engine/session.ts";

import { parseLines, scratchFile, underlay } from "../support/command.ts";
import { loadEngine } from "../support/core.ts";
import { fixture } from "../support/manifests.ts";
import { fixturePath } from "../support/paths.ts";

const tiny = readFileSync(fixture("samples/tiny").path);
const sorted = readFileSync(fixture("samples/sorted").path);
const twice = scratchFile("twice.parquet", Buffer.concat([sorted, sorted]));

test("check names the place where the second file begins", async () => {
  const { code, stdout } = await underlay(["check", twice, "--json"]);
  expect([code, parseLines(stdout)]).toMatchObject([
    1,
    [{ severity: "error", code: "joined-files", start: sorted.length, end: sorted.length + 4 }],
  ]);
});

test.each([
  ["rows"],
  ["rows", "--where", "order_id < 0"],
  ["scan", "--run"],
  ["locate", "--row", "0", "--column", "order_id"],
  ["schema"],
])("%s answers nothing from one file's pages and the other's footer", async (command, ...flags) => {
  const stderr = expect.stringMatching(/joined end to end.*underlay recover/s);
  expect(await underlay([command, twice, ...flags, "--json"])).toEqual({ code: 1, stdout: "", stderr });
});

const core = await loadEngine();

async function open(bytes: Buffer<ArrayBuffer>) {
  const session = new Session(core, new BlobSource(new Blob([bytes]), "file"));
  const overview = await session.call("open", { tail: 8 });
  const requests = session.traffic.requests.filter(({ method }) => method === "GET").length;
  session.close();
  return { ...overview, requests };
}

test("every writer's file opens with two requests alone, and is noticed after another file", async () => {
  let tried = 0;
  for (const name of readdirSync(fixturePath("cases")).filter((each) => each.endsWith(".parquet"))) {
    const bytes = readFileSync(fixturePath(`cases/${name}`));
    const alone = await open(bytes);
    // The values of type-file refer to bytes that lie before its footer, and that the footer does not describe.
    if (alone.fault || alone.encryption || name === "type-file.parquet") continue;
    tried++;
    expect.soft(alone.requests, name).toBe(2);
    for (const first of [tiny, sorted.subarray(0, 9000)]) {
      const { fault } = await open(Buffer.concat([first, bytes]));
      expect.soft(fault, name).toMatchObject({ code: "joined-files", start: first.length });
    }
  }
  expect(tried).toBeGreaterThan(50);
});
