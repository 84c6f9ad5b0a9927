import type { Dispatcher } from "undici";

const VARIABLES = ["http_proxy", "HTTP_PROXY", "https_proxy", "HTTPS_PROXY"];

/** NO_PROXY is not among them, since the agent reads that for each request. */
const proxySettings = () =>
  VARIABLES.flatMap((name) => (process.env[name] ? `${name}=${process.env[name]}` : [])).join();

let applied = "";
let direct: Dispatcher | undefined;

/** Node's fetch ignores HTTPS_PROXY and its like, which every other cloud tool obeys. */
export async function applyProxySettings(): Promise<void> {
  if (proxySettings() === applied) return;
  const { EnvHttpProxyAgent, getGlobalDispatcher, setGlobalDispatcher } = await import("undici");
  const settings = proxySettings();
  // Another call may have got here first, and a new agent would not have its connections.
  if (settings === applied) return;
  direct ??= getGlobalDispatcher();
  // Many proxies allow CONNECT only to port 443, so plain HTTP is forwarded, as curl does it.
  setGlobalDispatcher(settings ? new EnvHttpProxyAgent({ proxyTunnel: false }) : direct);
  applied = settings;
}
