// Sets an engine's model beside a recording of the engine.
import type { Recording } from "../../../lib/node/index.ts";
import { libraryPath } from "../../support/paths.ts";
import { byQuery, type Query } from "./engines.ts";

/** `counts` are the rows that the engine found. */
export async function holdModel(
  engine: string,
  path: string,
  queries: Query[],
  recording: Recording,
  counts: number[],
) {
  const { open }: typeof import("../../../lib/node/index.ts") = await import(libraryPath);
  await using file = await open(path, { jobs: 1 });
  const preset = engine === "spark" ? "parquet-java" : engine;
  const recorded = byQuery(recording);
  const outcomes = [];
  for (const [index, { columns, sql }] of queries.entries()) {
    const { bytes, matches, measured } = await file.scan({ columns: columns.join(), where: sql, preset, run: true });
    const real = recorded[index]?.reduce((sum, request) => sum + request.bytes, 0) ?? 0;
    outcomes.push({
      query: `${columns.join() || "*"}${sql && ` where ${sql}`}`,
      ...{ bytes, real, measured: measured?.bytes },
      isClose: Math.abs(bytes - real) <= real / 10,
      hasSameRows: matches === counts[index],
    });
  }
  return outcomes;
}
