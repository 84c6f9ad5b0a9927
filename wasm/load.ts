import createModule from "#core/underlay.mjs";
import { type Compress, loadCompressors } from "./compressors.ts";

/** The Embind class; core/api/engine.hpp documents it. A view that it returns is valid only until its next call. */
export interface Core {
  add(size: number, remote: boolean): number;
  remove(file: number): void;
  start(file: number, other: number, op: string, params: string, subjob: string, lookahead: number): number;
  /** A Step, as JSON. */
  step(job: number): string;
  deliver(job: number, result: string): void;
  cancel(job: number): void;
  bulk(): Uint8Array;
  reserve(length: number): Uint8Array;
  commit(job: number, file: number, start: number): void;
  lend(file: number, start: number, end: number): Uint8Array;
}

/** What most uses never need, and so is read only when the core first does. */
export type LateFile = "brotli-dictionary.bin" | "later.wasm" | "compressors.wasm";

/** A new engine, for any number of files. `readNow` is called in the middle of a step, so it cannot be asynchronous. */
export async function loadCore(
  module: WebAssembly.Module,
  readNow: (name: LateFile) => Uint8Array<ArrayBuffer>,
  isForSubjobs = false,
): Promise<Core> {
  // It must not throw: the core cannot catch a JavaScript exception, and reports the failure itself.
  function readBrotliDictionary(into: Uint8Array): boolean {
    try {
      const words = readNow("brotli-dictionary.bin");
      into.set(words);
      return words.length === into.length;
    } catch {
      return false;
    }
  }

  let loaded: Compress | undefined;
  // Nor must this.
  const compress: Compress = (...page) => {
    try {
      loaded ??= loadCompressors(readNow("compressors.wasm"));
      return loaded(...page);
    } catch {
      return 0;
    }
  };

  let primary: WebAssembly.Exports;
  // Until the later module has put its functions in the table, a placeholder stands at each one's index there.
  function callLater(index: number, parameters: unknown[]): unknown {
    try {
      new WebAssembly.Instance(new WebAssembly.Module(readNow("later.wasm")), { primary });
    } catch (error) {
      // Like a trap, this leaves the core in the middle of a step.
      throw new WebAssembly.RuntimeError(`the later module could not be loaded: ${error}`);
    }
    const table = Object.values(primary).find((each) => each instanceof WebAssembly.Table);
    return table?.get(index)(...parameters);
  }
  const placeholder = new Proxy(
    {},
    {
      get:
        (_, index) =>
        (...parameters: unknown[]) =>
          callLater(Number(index), parameters),
    },
  );

  function instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void {
    const instance = new WebAssembly.Instance(module, { ...imports, placeholder });
    primary = instance.exports;
    receive(instance);
  }
  const { Engine } = await createModule({ instantiateWasm, readBrotliDictionary, compress });
  return new Engine(isForSubjobs);
}
