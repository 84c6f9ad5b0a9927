// JavaScript's callers have no compiler to catch their mistakes. The engine checks parameters; this checks the rest.
import type { ReadOptions } from "./engine/messages.ts";
import { failure } from "./error.ts";

export const badRequest = (message: string) => failure("misuse", "bad-request", message);

/** Each of `values` may also be left out. */
export function requireType(type: "boolean" | "function" | "string", values: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(values))
    if (value !== undefined && typeof value !== type) throw badRequest(`${name} must be a ${type}.`);
}

export function requireCount(name: string, value: number | undefined, least: number, most?: number): void {
  if (value === undefined || (Number.isSafeInteger(value) && value >= least && value <= (most ?? value))) return;
  throw badRequest(`${name} must be a whole number from ${least}${most ? ` to ${most}` : ""}.`);
}

/** Parts a call's own parameters from its signal and handlers. */
export function split<Params>(given: Params & ReadOptions): [Params, ReadOptions] {
  // A Map, a promise or a bare signal has no keys of its own, and would pass for no options at all.
  if (Object.prototype.toString.call(given) !== "[object Object]")
    throw badRequest("The options must be given as one plain object.");
  const { signal, onProgress, onFault, onWarning, confirm, ...params } = given;
  if (signal !== undefined && !(signal instanceof AbortSignal)) throw badRequest("signal must be an AbortSignal.");
  const handlers = { onProgress, onFault, onWarning, confirm };
  requireType("function", handlers);
  return [params as Params, { signal, ...handlers }];
}

/** JSON would turn NaN into null and leave a function out, and either would then pass for a parameter that is not given. */
export function paramsToJson(params: object): string {
  try {
    return JSON.stringify(params, (key, value: unknown) => {
      const name = /^\d+$/.test(key) ? "A list's element" : key;
      if (typeof value === "function") throw badRequest(`${name} is not a handler that this call takes.`);
      if (typeof value === "symbol") throw badRequest(`${name} cannot be a symbol.`);
      if (typeof value !== "number" && typeof value !== "bigint") return value;
      if (Math.abs(Number(value)) <= Number.MAX_SAFE_INTEGER) return Number(value);
      throw badRequest(`${name} cannot be ${value}: it must be a number below 2^53 in magnitude.`);
    });
  } catch (error) {
    throw error instanceof TypeError ? badRequest("A parameter contains itself.") : error;
  }
}
