import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { parseLines, scratch, underlay } from "../support/command.ts";
import { fixture, padded } from "../support/manifests.ts";
import { type Behaviour, RangeServer, WORKABLE_BEHAVIOURS } from "../support/range-server.ts";

const sorted = fixture("samples/sorted");
const object = padded(sorted, 1_000_000);

async function expectRows(args: string[]): Promise<void> {
  const { code, stdout, stderr } = await underlay(["rows", ...args, "--json"]);
  expect(code, stderr).toBe(0);
  expect(parseLines(stdout)).toEqual(sorted.manifest.rows);
}

test.each(Object.entries(WORKABLE_BEHAVIOURS))("every row is read with %s", async (_, behaviour) => {
  await using server = await RangeServer.start(object, behaviour);
  await expectRows([server.url]);
});

test.each<[Behaviour, number]>([
  [{}, 1],
  [{ contentRange: "absent", suffix: 400 }, 3],
])("the schema from a server with %j takes %i requests and the tail alone", async (behaviour, requests) => {
  await using server = await RangeServer.start(object, behaviour);
  expect(await underlay(["schema", server.url])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("800 rows"),
    stderr: "",
  });
  expect([server.log.length, server.bytesSent]).toEqual([requests, 65_536]);
});

test("a server that ignores Range is explained, and --download reads it and leaves nothing behind", async () => {
  await using server = await RangeServer.start(object, { ranges: "ignored" });
  const stderr = expect.stringMatching(/ignores range requests.*1\.03 MB.*--download/s);
  expect(await underlay(["rows", server.url])).toEqual({ code: 3, stdout: "", stderr });
  const before = readdirSync(scratch);
  await expectRows([server.url, "--download"]);
  expect(readdirSync(scratch)).toEqual(before);
});

test("an object replaced after its footer was read gives no rows", async () => {
  await using server = await RangeServer.start(object);
  server.behaviour.refuse = () => {
    if (server.log.length === 2) server.replace(Buffer.alloc(object.length));
    return null;
  };
  expect(await underlay(["rows", server.url, "--json"])).toEqual({
    code: 3,
    stdout: "",
    stderr: expect.stringContaining("changed"),
  });
});

test("a signature reaches the server and no message", async () => {
  await using server = await RangeServer.start(object, { head: "refused" });
  const signed = `${server.url}?X-Amz-Credential=SECRET%2F1&X-Amz-Signature=SECRET`;
  const opened = await underlay(["schema", signed]);
  server.behaviour.refuse = () => ({ status: 403, body: "<Code>AccessDenied</Code><SignatureProvided>SECRET" });
  const refused = await underlay(["schema", signed]);
  expect([opened.code, refused.code, refused.stderr]).toEqual([0, 3, expect.stringContaining("403 AccessDenied")]);
  expect(server.log.map(({ url }) => server.origin + url)).toEqual([signed, signed]);
  expect(JSON.stringify([opened, refused])).not.toContain("SECRET");
});
