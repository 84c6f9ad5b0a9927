import { appendFile, readFile } from "node:fs/promises";
import { defineConfig } from "vite";

const outDir = "dist/browser";
// The command and the library for Node read the module from here too, by these names.
const assetFileNames = "[name][extname]";

// The library for browsers. Vite's library mode would inline the module as base64. This leaves it, and the worker's
// script, as `new URL("…", import.meta.url)`, which other bundlers copy as they are. So that script imports nothing.
export default defineConfig({
  base: "./",
  publicDir: false,
  cacheDir: "build/vite",
  worker: { format: "es", rolldownOptions: { output: { codeSplitting: false, assetFileNames } } },
  build: {
    outDir,
    assetsDir: "",
    target: "es2022",
    assetsInlineLimit: 0,
    modulePreload: false,
    reportCompressedSize: false,
    license: { fileName: "licenses.md" },
    rolldownOptions: {
      input: "lib/index.ts",
      preserveEntrySignatures: "strict",
      checks: { pluginTimings: false },
      output: { entryFileNames: "index.js", assetFileNames },
    },
  },
  plugins: [
    {
      name: "module-licenses",
      writeBundle: async () =>
        appendFile(`${outDir}/licenses.md`, `\n${await readFile("build/module/licenses.md", "utf8")}`),
    },
  ],
});
