import { join } from "node:path";
import { compile } from "../../../tools/build.ts";
import { buildTools } from "../../../tools/environments.ts";
import { projectRoot } from "../../support/paths.ts";

/** Gives the content, which is valid until the next call, or null if the frame is refused. Throws a sanitizer's report. */
export type Decoder = (frame: Uint8Array, capacity: number) => Buffer | null;

export async function loadDecoder(name: "zstd_patched" | "zstd_published"): Promise<Decoder> {
  const { default: create } = await import(join(projectRoot, "build/wasm/tests/heavy/zstd", `${name}.mjs`));
  const report: string[] = [];
  const zstd = await create({
    printErr: (line: string) => report.push(line),
    // Recording the stack at each allocation would take most of the time.
    ASAN_OPTIONS: "malloc_context_size=0:quarantine_size_mb=16",
  });
  // One context for all frames, as in the product.
  const context = zstd._ZSTD_createDCtx();
  let output = 0;
  return (frame, capacity) => {
    zstd._free(output);
    // Both have their exact size, so that ASan sees an access of one byte outside them.
    const input = zstd._malloc(frame.length);
    output = zstd._malloc(capacity);
    zstd.HEAPU8.set(frame, input);
    try {
      const size = zstd._ZSTD_decompressDCtx(context, output, capacity, input, frame.length);
      zstd._free(input);
      return zstd._ZSTD_isError(size) ? null : Buffer.from(zstd.HEAPU8.buffer, output, size);
    } catch (cause) {
      throw new Error(`${name} stopped:\n${report.join("\n")}`, { cause });
    }
  };
}

/** Builds the two decoders of CMakeLists.txt. */
export async function buildDecoders(): Promise<void> {
  compile("wasm", await buildTools(), "zstd_decoders");
}
