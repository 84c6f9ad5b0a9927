// All that the page and the command use of the library. What needs Node is in node/index.ts.
export { type Core, loadCore } from "../wasm/load.ts";
export * from "./advice-text.ts";
export * from "./blob-source.ts";
export * from "./calibrate.ts";
export * from "./concatenate.ts";
export * from "./differences.ts";
export * from "./error.ts";
export * from "./findings.ts";
export * from "./http/address.ts";
export * from "./http/relay-headers.ts";
export * from "./keys.ts";
export * from "./networks.ts";
export type * from "./protocol/index.ts";
export { PACKED, PHASES } from "./protocol/scan.ts";
export * from "./safe-text.ts";
export * from "./session.ts";
export * from "./size-figures.ts";
export * from "./source.ts";
export * from "./spans.ts";
export * from "./trace.ts";
export * from "./traffic.ts";
export * from "./units.ts";

/** Opens a URL. The HTTP client is loaded only now, which keeps it out of the page's first load. */
export const openSource: typeof import("./http/open-source.ts").openSource = async (address, options) =>
  (await import("./http/open-source.ts")).openSource(address, options);
