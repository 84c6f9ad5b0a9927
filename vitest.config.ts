import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // Vitest keeps each file's last duration here, and starts the longest first.
  cacheDir: "build/vitest",
  test: {
    include: ["tests/**/*.test.{ts,tsx}"],
    // By default Vitest leaves a core free. These tests often wait for a browser or a server, so one more fills the gaps.
    maxWorkers: availableParallelism() + 1,
    isolate: false,
    setupFiles: ["tests/support/fresh-modules.ts"],
    // Many tests start the command or a browser, which a busy machine does slowly.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Each poll of a page takes time from the page that it is waiting for.
    expect: { poll: { timeout: 20_000, interval: 100 } },
  },
});
