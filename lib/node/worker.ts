// The script of the workers that the engine starts for a large job.
import { parentPort } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import { serveOn } from "../engine/worker-thread.ts";
import { nodePlatform, type WorkerSetup } from "./platform.ts";

if (parentPort) serveOn<WorkerSetup>(nodeEndpoint(parentPort), async (setup) => nodePlatform(setup));
