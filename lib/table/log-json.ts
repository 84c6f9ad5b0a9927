import { parse } from "lossless-json";
import { messageOf } from "../error.ts";
import { badLog } from "./snapshot.ts";

/** Every number comes as its text, since ids and bounds have more digits than a double does. */
export const parseNumbersAsText = (text: string) => parse(text, null, (digits) => digits);

/** Whatever goes wrong in making sense of a log's file is that file's fault. */
export async function readingLog<Result>(source: string, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof Error && ["UnderlayError", "AbortError", "TimeoutError"].includes(error.name)) throw error;
    throw badLog(source, `is damaged: ${messageOf(error).replace(/\.$/, "")}`);
  }
}

/** For the fields that a specification requires. */
export function required<Value>(value: Value | null | undefined, name: string): Value {
  if (value === null || value === undefined) throw new Error(`it has no ${name}`);
  return value;
}
