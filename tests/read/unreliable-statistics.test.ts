import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Finding } from "../../lib/protocol.ts";
import { fixture } from "../support/manifests.ts";
import { open, scan } from "./support.ts";

const STATISTICS = "footer/row_groups/0/columns/0/meta_data/statistics";

test.each([
  ["pruning-unsigned-bounds", "u32 > 1e9", "max_value", /^Polars .* had a sign/],
  ["pruning-decimal-bounds", "amount < 0", "min_value", /^Polars .* ignores the sign/],
  ["pruning-int128-bounds", "wide > x'ff'", "max_value", /^Polars .* 128-bit/],
  ["old-arrow-decimal-bounds", "price > 3", "max_value", /^pyarrow before 4/],
  ["old-arrow-category-bounds", "name = 'zzz'", "max_value", /^pyarrow 6 to 10/],
  ["pruning-category-bounds", "size = 9", "max", /^fastparquet .* categories/],
])("every view gives the same reason to distrust %s", async (name, where, field, reason) => {
  using session = await open(fixture(`cases/${name}`));
  const { chunks } = await session.call("chunks", { column: 0, from: 0, count: 1 });
  const stated = (chunks[0] as unknown as { why_bounds_unreliable: string }).why_bounds_unreliable;
  expect(stated).toMatch(reason);

  for (const path of [`${STATISTICS}/${field}`, "row_group/0/column/0"]) {
    expect(JSON.stringify((await session.call("explain", { path })).facts)).toContain(stated);
  }
  const { items } = await session.call("pruned_groups", {
    where,
    prune: "statistics",
    predicate: 0,
    from: 0,
    count: 1,
  });
  expect(items[0]?.why).toBe(stated);
  const findings: Finding[] = [];
  await session.call("check", {}, { onLines: (lines) => findings.push(...lines) });
  expect(findings.find(({ path }) => path?.startsWith(STATISTICS))?.message).toContain(stated);
});

test("a page's bounds are trusted where only their merging is wrong", async () => {
  using session = await open(fixture("cases/pruning-decimal-bounds"));
  const { facts } = await session.call("explain", { path: "column_index/0/0/max_values/0" });
  expect(JSON.stringify(facts)).toMatch(/Read as/);
  expect(JSON.stringify(facts)).not.toMatch(/Not used/);
});

test("the bound that a wrong merge cannot have spoiled still prunes", async () => {
  for (const [name, where] of [
    ["pruning-unsigned-bounds", "u32 < 0"],
    ["pruning-decimal-bounds", "amount > 1000"],
  ] as const) {
    using session = await open(fixture(`cases/${name}`));
    const { items } = await session.call("pruned_groups", {
      where,
      prune: "statistics",
      predicate: 0,
      from: 0,
      count: 1,
    });
    expect(items[0]).toMatchObject({ read: false });
  }
});

/** The fixture as if another writer had made it. */
function writtenBy(path: string, createdBy: string) {
  const bytes = readFileSync(path);
  const at = bytes.lastIndexOf("\x06Polars");
  const name = Buffer.from([createdBy.length, ...Buffer.from(createdBy)]);
  const edited = Buffer.concat([bytes.subarray(0, at), name, bytes.subarray(at + 7)]);
  edited.writeUInt32LE(bytes.readUInt32LE(bytes.length - 8) + name.length - 7, edited.length - 8);
  return edited;
}

test.each([
  ["Polars", true],
  ["Polars (python) version 2.0.0-rc.1 (build 0)", true],
  ["Polars (python) version 2.0.0 (build 0)", false],
  ["", false],
])("a chunk's decimal bounds from '%s' are ignored: %s", async (createdBy, isIgnored) => {
  const file = fixture("cases/pruning-decimal-bounds");
  using session = await open(file, 8, writtenBy(file.path, createdBy));
  expect((await scan(session, { where: "amount < 0", run: true })).matches).toBe(isIgnored ? 1 : 0);
});
