import { expect, test } from "vitest";
import { parseKeys } from "../../lib/keys.ts";

const hex = "00a1b2c3d4e5f60718293a4b5c6d7e8f";
const keys = { keys: { nyckél: hex }, aad_prefix: "part-0" };
const json = JSON.stringify(keys, null, 2);

test.each([
  ["UTF-8", Buffer.from(json)],
  ["a BOM and CRLF", Buffer.from(`\ufeff${json.replaceAll("\n", "\r\n")}\r\n`)],
  ["UTF-16 from PowerShell", Buffer.from(`\ufeff${json}\r\n`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${json}`, "utf16le").swap16()],
  ["upper case and 0x", json.replace(hex, ` 0X${hex.toUpperCase()} `)],
  ["colons", json.replace(hex, hex.replace(/..(?!$)/g, "$&:"))],
])("keys saved with %s read the same", (_, saved) => {
  expect(parseKeys(saved)).toEqual(keys);
});

test.each([
  ["\n", /empty/],
  [hex, /not valid JSON/],
  [`{"keys": {"a": "${hex}",}}`, /trailing comma/],
  [json.replace(`"${hex}"`, hex), /not valid JSON/],
  [`{"footer": "${hex}"}`, /no "keys" object/],
  [`{"keys": {"${hex}": "footer"}}`, /number 1 is not hexadecimal/],
  [`{"keys": {"a": "${hex}", "b": "${hex}0"}}`, /number 2 has 33 hex digits/],
  [`{"keys": {"a": "${hex}"}, "aad_prefix": 1}`, /aad_prefix/],
])("%j is refused without being quoted", (saved, message) => {
  expect(() => parseKeys(saved)).toThrow(message);
  expect(() => parseKeys(saved)).not.toThrow(/a1b2|7e8f/);
});
