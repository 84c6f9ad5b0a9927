import { expect, test } from "vitest";
import { outlineOf } from "../../lib/packed-requests.ts";

const request = (start: number, end: number, endUs: number, connection: number) => [
  start,
  end,
  0,
  endUs,
  0,
  0,
  0,
  connection,
];

test("a plan's outline joins what it fetches, in whatever order", () => {
  const requests = [
    request(0, 0, 1, 0),
    request(92, 100, 2, 0),
    request(4, 10, 9, 2),
    request(80, 95, 4, 0),
    request(10, 20, 5, 1),
  ];
  const { lanes, spans, blockEndsUs } = outlineOf(Float64Array.from(requests.flat()));
  expect(lanes).toBe(3);
  expect(spans).toEqual([
    { start: 4, end: 20 },
    { start: 80, end: 100 },
  ]);
  expect([...blockEndsUs]).toEqual([9]);
});
