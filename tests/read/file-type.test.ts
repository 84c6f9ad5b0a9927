import { expect, test } from "vitest";
import { fixture } from "../support/manifests.ts";
import { open } from "./support.ts";

const file = fixture("cases/type-file");
const { start, end } = (file.manifest as unknown as { payload: { start: number; end: number } }).payload;

test("a FILE value is shown as what it refers to", async () => {
  using session = await open(file);
  const { rows } = await session.call("cells", { fields: [0], from: 0, count: 5 });
  expect(rows.flat()).toEqual([
    "5 bytes inline (0x68656c6c6f) · text/plain",
    "the file 'images/cat.png' · image/png",
    "bytes 1,024 to 1,040 of the file 'archive.bin'",
    expect.stringContaining(`bytes ${start} to ${end} of this file · MD5:`),
    null,
  ]);
  expect((await session.call("open", {})).notes).toEqual([
    expect.stringMatching(/^attachment .* FILE.* never fetched/),
  ]);
});

test("an offset leads to its bytes only if they are in this file", async () => {
  using session = await open(file);
  const explain = (value: number) =>
    session.call("explain", { path: `row_group/0/column/1/page/0/body/values/plain/${value}` });
  const [elsewhere, here] = [await explain(0), await explain(1)];
  expect(JSON.stringify(elsewhere.facts)).toContain("archive.bin");
  expect(elsewhere.links).toEqual([]);
  expect(here.links).toMatchObject([{ path: `gap/${start}` }]);
});
