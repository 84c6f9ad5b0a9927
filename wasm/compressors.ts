interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(address: number): void;
  compressPage(codec: number, level: number, from: number, size: number, to: number, room: number): number;
}

/** Returns the length that it wrote into `to`, or 0 if it could not. */
export type Compress = (codec: number, level: number, from: Uint8Array, to: Uint8Array) => number;

export function loadCompressors(bytes: Uint8Array<ArrayBuffer>): Compress {
  // It imports only a notice that its memory grew, and what the C library would need to report a crash.
  const ignored = new Proxy({}, { get: () => () => 0 });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), {
    env: ignored,
    wasi_snapshot_preview1: ignored,
  });
  const { memory, _initialize, malloc, free, compressPage } = exports as unknown as Exports;
  _initialize();
  return (codec, level, from, to) => {
    const input = malloc(from.length + to.length);
    if (input === 0) return 0;
    const output = input + from.length;
    new Uint8Array(memory.buffer).set(from, input);
    const length = compressPage(codec, level, input, from.length, output, to.length);
    to.set(new Uint8Array(memory.buffer, output, length));
    free(input);
    return length;
  };
}
