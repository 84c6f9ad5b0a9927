// Both ends of a server that runs in a worker. The two call each other over the worker's one channel.
import { type Endpoint, expose, wrap } from "comlink";
import type { Listener } from "./messages.ts";
import { type Platform, Server } from "./server.ts";

type Startable<Setup> = Server & { start(setup: Setup): Promise<void> };

/** In the worker. `platformOf` takes what the worker's starter sends it first. */
export function serveOn<Setup>(endpoint: Endpoint, platformOf: (setup: Setup) => Promise<Platform>): void {
  let start: (setup: Setup) => void;
  const platform = new Promise<Setup>((resolve) => {
    start = resolve;
  }).then(platformOf);
  const server = new Server(platform, wrap(endpoint) as Listener);
  const startable: Startable<Setup> = Object.assign(server, {
    async start(setup: Setup) {
      start(setup);
      await platform;
    },
  });
  expose(startable, endpoint);
}

/** In the worker's starter. */
export function serverOn<Setup>(endpoint: Endpoint, listener: Listener): Startable<Setup> {
  expose(listener, endpoint);
  return wrap(endpoint) as unknown as Startable<Setup>;
}
