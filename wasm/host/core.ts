import createModule from "#core/underlay.mjs";

/** The Embind class. A view that it returns is valid only until its next call. */
export interface Reader {
  start(request: string): number;
  step(job: number): string;
  cancel(job: number): void;
  bulk(): Uint8Array;
  /** Empty when memory has run out. */
  reserve(length: number): Uint8Array;
  commit(job: number, start: number): void;
  delete(): void;
}

export interface Core {
  Reader: new (size: number, remote: boolean) => Reader;
}

/** One instance serves any number of sessions. A browser fetches the module itself; Node passes its bytes. */
export function loadCore(wasmBinary?: Uint8Array): Promise<Core> {
  return createModule(wasmBinary ? { wasmBinary } : {});
}
