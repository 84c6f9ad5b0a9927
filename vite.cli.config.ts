import { chmod, copyFile } from "node:fs/promises";
import { defineConfig } from "vite";
import { writeNotices } from "./tools/third-party/notices.ts";

const outDir = "dist/cli";
const packageList = "licenses.json";

// The command, and the library for Node, with their chunks. Every library is bundled,
// because the parts that we call of the cloud libraries are a twentieth of what npm would install for them.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir,
    target: "node20",
    license: { fileName: packageList },
    reportCompressedSize: false,
    rolldownOptions: {
      input: { underlay: "cli/main.ts", index: "lib/node/index.ts", worker: "lib/node/worker.ts" },
      checks: { pluginTimings: false },
      output: {
        entryFileNames: "[name].js",
        chunkFileNames: "[name]-[hash].js",
        postBanner: (chunk) => (chunk.fileName === "underlay.js" ? "#!/usr/bin/env node" : ""),
      },
    },
  },
  plugins: [
    {
      name: "finish-command",
      async writeBundle() {
        // On Linux the `open` package runs this script from its own folder, since many systems lack it.
        await copyFile("node_modules/open/xdg-open", `${outDir}/xdg-open`);
        for (const name of ["underlay.js", "xdg-open"]) await chmod(`${outDir}/${name}`, 0o755);
        await writeNotices(`${outDir}/${packageList}`, `${outDir}/licenses.md`);
      },
    },
  ],
});
