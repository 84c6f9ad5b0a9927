import { expect, test } from "vitest";
import sizes from "../../fixtures/byte-sizes.json" with { type: "json" };
import { formatBytes, formatDuration, formatPercent, plural } from "../../lib/units.ts";

test("byte counts keep three digits, also where they round up to the next unit", () => {
  expect(Object.values(sizes).map(formatBytes)).toEqual(Object.keys(sizes));
  expect(formatBytes(-3_100_000)).toBe("-3.10 MB");
});

test("durations", () => {
  const shown = [850, 60_087, 999_600, 125_000_000, 7_260_000_000].map(formatDuration);
  expect(shown).toEqual(["850 µs", "60.1 ms", "1.00 s", "2 min 5 s", "2 h 1 min"]);
});

test("a part is never shown as nothing or everything", () => {
  const shown = [0, 1, 600, 425_000, 999_999, 1_000_000].map((part) => formatPercent(part, 1_000_000));
  expect(shown).toEqual(["0%", "<0.01%", "0.06%", "42.5%", ">99.9%", "100%"]);
});

test("counts", () => {
  expect([plural(1, "row"), plural(5_000_000, "row")]).toEqual(["1 row", "5,000,000 rows"]);
});
