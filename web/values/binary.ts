import { fromHex } from "@exodus/bytes/hex.js";

/** The core shows bytes as "0x" and hex digits, and ends them with "…" where it has cut them. */
export const bytesOf = (shown: string) => fromHex(shown.slice(2).replace("…", "")) as Uint8Array<ArrayBuffer>;

/** For old writers, which stored text without saying so. */
export const binaryAsText = (shown: string) =>
  new TextDecoder().decode(bytesOf(shown)) + (shown.endsWith("…") ? "…" : "");
