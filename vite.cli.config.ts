import { chmod, copyFile } from "node:fs/promises";
import { defineConfig } from "vite";
import manifest from "./package.json" with { type: "json" };

const outDir = "dist/cli";

// The command: one script, with its lazily loaded chunks and the WebAssembly module beside it.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: "cli/main.ts",
    outDir,
    target: "node20",
    rolldownOptions: {
      output: {
        entryFileNames: "underlay.js",
        chunkFileNames: "[name]-[hash].js",
        postBanner: (chunk) => (chunk.isEntry ? "#!/usr/bin/env node" : ""),
      },
    },
  },
  plugins: [
    {
      name: "finish-command",
      async writeBundle() {
        for (const name of ["underlay.wasm", "brotli-dictionary.bin"]) {
          await copyFile(`build/module/${name}`, `${outDir}/${name}`);
        }
        await chmod(`${outDir}/underlay.js`, 0o755);
      },
    },
  ],
});
