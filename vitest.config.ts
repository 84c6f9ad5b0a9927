import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  cacheDir: "build/vitest",
  test: {
    include: ["tests/**/*.test.{ts,tsx}"],
    // By default Vitest leaves a core free. These tests often wait for a browser or a server, so one more fills the gaps.
    maxWorkers: availableParallelism() + 1,
    // Many tests start the command or a browser, which a busy machine does slowly.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
