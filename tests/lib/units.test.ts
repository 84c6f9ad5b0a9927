import { expect, test } from "vitest";
import { formatBytes, formatDuration, formatPercent, plural } from "../../lib/units.ts";

test("byte counts keep three digits, also where they round up to the next unit", () => {
  const shown = [0, 999, 1000, 9996, 999_499, 999_500, 5_474_497_408, -3_100_000].map(formatBytes);
  expect(shown).toEqual(["0 B", "999 B", "1.00 KB", "10.0 KB", "999 KB", "1.00 MB", "5.47 GB", "-3.10 MB"]);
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
