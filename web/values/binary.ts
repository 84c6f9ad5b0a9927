import { fromHex } from "@exodus/bytes/hex.js";
import { filetypeinfo } from "magic-bytes.js";

/** Formats of pixels only. SVG is markup, so it stays bytes. */
const IMAGES = /^image\/(png|jpeg|gif|webp|bmp|avif)$/;

/** The core shows bytes as "0x" and hex digits, and ends them with "…" where it has cut them. */
export const bytesOf = (shown: string) => fromHex(shown.slice(2).replace("…", "")) as Uint8Array<ArrayBuffer>;

/** For old writers, which stored text without saying so. */
export const binaryAsText = (shown: string) =>
  new TextDecoder().decode(bytesOf(shown)) + (shown.endsWith("…") ? "…" : "");

/** By the first bytes alone. */
export const imageTypeOf = (shown: string) =>
  filetypeinfo(bytesOf(shown.slice(0, 130))).find(({ mime }) => IMAGES.test(mime ?? ""))?.mime;
