import { join } from "node:path";
import { createServer } from "vite";
import { buildModule } from "./build.ts";
import { buildTools } from "./environments.ts";
import { root, TaskError } from "./process.ts";

/** Serves the page from source. Vite reloads TypeScript and CSS itself; a change to C++ rebuilds the module first. */
export async function serveForDevelopment(): Promise<void> {
  const tools = await buildTools();
  buildModule("wasm-dev", tools);
  const server = await createServer({ configFile: join(root, "vite.config.ts") });

  function rebuild(): void {
    try {
      buildModule("wasm-dev", tools);
      server.ws.send({ type: "full-reload" });
    } catch (error) {
      if (!(error instanceof TaskError)) throw error;
      server.ws.send({ type: "error", err: { message: "The C++ did not compile: see the terminal.", stack: "" } });
    }
  }

  let pending: NodeJS.Timeout | undefined;
  server.watcher.add([join(root, "core"), join(root, "wasm")]).on("all", (_event, path) => {
    if (!/\.[ch]pp$/.test(path)) return;
    clearTimeout(pending);
    pending = setTimeout(rebuild, 100);
  });

  await server.listen();
  server.printUrls();
}
