import createModule from "#core/underlay.mjs";

/** The Embind class. A view that it returns is valid only until its next call. */
export interface Engine {
  add(size: number, remote: boolean): number;
  remove(file: number): void;
  /** File 0 is no file. */
  start(file: number, request: string): number;
  step(job: number): string;
  cancel(job: number): void;
  bulk(): Uint8Array;
  /** Empty when memory has run out. */
  reserve(length: number): Uint8Array;
  commit(job: number, file: number, start: number): void;
}

export interface Core {
  Engine: new () => Engine;
}

export interface CoreFiles {
  /** Left out in a browser, which fetches the module itself. */
  wasmBinary?: Uint8Array;
  /** Called in the middle of a step, when a Brotli page first needs it, so it cannot be asynchronous. */
  brotliDictionary(): Uint8Array;
}

/** One instance serves any number of sessions. */
export function loadCore({ wasmBinary, brotliDictionary }: CoreFiles): Promise<Core> {
  // It must not throw: the core cannot catch a JavaScript exception, and reports the failure itself.
  function readBrotliDictionary(into: Uint8Array): boolean {
    try {
      const words = brotliDictionary();
      into.set(words);
      return words.length === into.length;
    } catch {
      return false;
    }
  }
  return createModule({ wasmBinary, readBrotliDictionary });
}
