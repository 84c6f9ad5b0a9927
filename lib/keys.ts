import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { failure } from "./error.ts";
import type { Keys } from "./protocol.ts";

const FORM = '{"keys": {"KEY_ID": "HEX"}, "aad_prefix": "TEXT"}';

// No message quotes the input, ids included: a key may have been put in the wrong place, and JSON.parse quotes freely.
function badKeys(problem: string): Error {
  return failure("misuse", "bad-keys", `The keys cannot be used: ${problem}.`);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Lower-case hex from a key as people copy it: either case, "0x" before it, spaces, colons or dashes inside. */
export function parseKey(text: string, which = "the key"): string {
  const hex = text
    .trim()
    .replace(/^0x/i, "")
    .replace(/[\s:-]/g, "")
    .toLowerCase();
  if (!/^[0-9a-f]*$/.test(hex)) throw badKeys(`${which} is not hexadecimal`);
  if (![32, 48, 64].includes(hex.length)) {
    throw badKeys(`${which} has ${hex.length} hex digits, and an AES key has 32, 48 or 64`);
  }
  return hex;
}

/** Reads a key file's text, or its bytes in UTF-8 or in the UTF-16 that Windows PowerShell writes. */
export function parseKeys(input: string | Uint8Array): Keys {
  const text = typeof input === "string" ? input : legacyHookDecode(input);
  if (text.trim() === "") throw badKeys("the file is empty");
  let parsed: unknown;
  try {
    parsed = JSON.parse(text.trim());
  } catch {
    throw badKeys(`they are not valid JSON of the form ${FORM}, with no comment or trailing comma`);
  }
  if (!isObject(parsed) || !isObject(parsed.keys)) throw badKeys(`there is no "keys" object, as in ${FORM}`);
  const entries = Object.entries(parsed.keys).map(([id, key], index) => {
    if (typeof key !== "string") throw badKeys(`key number ${index + 1} is not a string`);
    return [id, parseKey(key, `key number ${index + 1}`)];
  });
  const keys: Keys = { keys: Object.fromEntries(entries) };
  if (typeof parsed.aad_prefix === "string") keys.aad_prefix = parsed.aad_prefix;
  else if (parsed.aad_prefix != null) throw badKeys('"aad_prefix" is not a string');
  return keys;
}
