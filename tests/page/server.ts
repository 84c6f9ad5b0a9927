import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv, { type Options } from "sirv";
import { GUARD_HEADERS } from "../../cli/server/server.ts";
import { pagePath } from "../support/paths.ts";

const SUB_PATH = "/tools/underlay";

export interface PageServer {
  url: string;
  close(): void;
}

/** Serves the built page (or the folder in UNDERLAY_PAGE) on loopback, under a sub-path, with the command's headers. */
export async function servePage(caching: Options = { dev: true }): Promise<PageServer> {
  const serveFile = sirv(process.env.UNDERLAY_PAGE ?? pagePath, caching);
  const server = createServer((request, response) => {
    response.setHeaders(GUARD_HEADERS);
    if (!request.url?.startsWith(`${SUB_PATH}/`)) return void response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    serveFile(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}/`,
    close: () => server.close().closeAllConnections(),
  };
}
