import { expect, test } from "vitest";
import { underlay } from "../support/command.ts";
import { sharedPython } from "../support/python.ts";
import { bytesOf, files, pathOf, recover } from "../support/recovery.ts";

const askPython = sharedPython();
const writers = Object.entries(files).filter(([name]) => !/^(pair|order)/.test(name));

test.each(writers)("%s, cut off, gives pyarrow every complete row group", async (name, groups) => {
  const whole = bytesOf(name);
  const [first = 0, second = 0, , last = 0] = groups.map(({ end }) => end);
  const cuts = [
    first - 1,
    first,
    Math.floor(first * 1.37),
    second - 1,
    Math.floor(second * 1.3),
    last,
    whole.length - 9,
  ];
  const kept: { out: string; rows: number }[] = [];
  for (const cut of cuts) {
    const complete = groups.filter(({ end }) => end <= cut);
    const rows = complete.reduce((sum, group) => sum + group.rows, 0);
    const { code, report, out, stderr } = await recover(whole.subarray(0, cut), "--like", pathOf(`${name}.sibling`));
    if (rows === 0) {
      expect([code, out, stderr]).toEqual([1, null, expect.stringContaining("nothing to recover")]);
      continue;
    }
    // The last cut leaves the footer, which accounts for the indexes.
    const dropped = cut === whole.length - 9 ? 0 : cut - (complete.at(-1)?.end ?? 0);
    expect(report, `cut at ${cut}: ${stderr}`).toMatchObject({
      rows_recovered: rows,
      row_groups_recovered: complete.length,
      bytes_dropped: dropped,
    });
    kept.push({ out: out ?? "", rows });
  }
  const outs = kept.map(({ out }) => out);
  expect(await askPython("first_rows", pathOf(name), ...outs)).toEqual(kept.map(({ rows }) => rows));
  expect((await underlay(["check", ...outs])).code).toBe(0);
});
