import { Relay } from "../server/relay.ts";
import { type Routes, servePage } from "../server/server.ts";
import type { Recorder } from "./recorder.ts";

/** The page, on a server of its own so that its reads stay out of the recording. Null for a table. */
export async function serveLivePage(recorder: Recorder): Promise<string | null> {
  const [object] = recorder.objects.byKey.values();
  if (!object || recorder.objects.table) return null;
  const soFar: Routes = {
    answers: (route) => route === "recording",
    serve(_, response) {
      response.writeHead(200, { "content-type": "application/json", "cache-control": "no-store" });
      response.end(JSON.stringify(recorder.recording));
    },
  };
  const relay = await Relay.open(async () => (await object.open()).reopen());
  return `${await servePage(0, relay, soFar)}#src=./source&tab=recording&live=true`;
}
