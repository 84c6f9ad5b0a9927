import { faultOf, internalFailure, UnderlayError } from "../error.ts";
import type { Outcome } from "./messages.ts";

/** An error loses its class on the way to another thread, so it travels as data. */
export async function outcomeOf<Value>(work: () => Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    const fault = faultOf(error);
    // A trap, or a stack that overflowed, leaves the module in no state to go on.
    const isCrash =
      error instanceof WebAssembly.RuntimeError || (error instanceof RangeError && fault.kind === "internal");
    const crash = isCrash ? error.message : undefined;
    if (fault.kind !== "internal") return { fault, crash };
    const { fault: crashed } = internalFailure(`the reader crashed: ${crash}`, "crashed");
    return { fault: isCrash ? crashed : fault, crash, stack: error instanceof Error ? error.stack : undefined };
  }
}

export function valueIn<Value>(outcome: Outcome<Value>): Value {
  if ("value" in outcome) return outcome.value;
  throw Object.assign(new UnderlayError(outcome.fault), outcome.stack ? { stack: outcome.stack } : {});
}
