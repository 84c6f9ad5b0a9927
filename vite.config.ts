import { defineConfig } from "vite";

// The page: a static folder that works under any sub-path and a strict Content-Security-Policy.
export default defineConfig({
  root: "web",
  base: "./",
  cacheDir: "../build/vite",
  // Libraries that are written for React run on Preact.
  resolve: { alias: { react: "preact/compat", "react-dom": "preact/compat" } },
  assetsInclude: ["**/*.parquet"],
  worker: { format: "es" },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0,
    rolldownOptions: {
      checks: { pluginTimings: false },
      output: {
        codeSplitting: {
          groups: [
            { name: "start", tags: ["$initial"], priority: 1 },
            // What the views share would otherwise be dozens of tiny files, each a request when a file opens.
            { name: "shared", test: /\/web\//, minShareCount: 2 },
          ],
        },
      },
      onLog(level, log, report) {
        // It is marked for React's server components, and looks for an optional React export. Neither matters here.
        if (!log.message.includes("react-resizable-panels")) report(level, log);
      },
    },
    modulePreload: { polyfill: false },
    license: { fileName: "licenses/javascript.md" },
  },
});
