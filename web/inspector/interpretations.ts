import { formatCount } from "../ui/format.ts";

/** The most bytes that any interpretation but text looks at. */
export const longestNumber = 10;

function varint(bytes: Uint8Array): string | null {
  const length = bytes.subarray(0, longestNumber).findIndex((byte) => byte < 0x80) + 1;
  if (length === 0) return null;
  const value = bytes.subarray(0, length).reduceRight((sum, byte) => (sum << 7n) | BigInt(byte & 0x7f), 0n);
  return `${value}, zigzag ${(value >> 1n) ^ -(value & 1n)} (${formatCount(length)} B)`;
}

/** The fewest digits that read back as the same 32-bit float. */
function shortestFloat(value: number): string {
  const digits = [1, 2, 3, 4, 5, 6, 7, 8].find((count) => Math.fround(Number(value.toPrecision(count))) === value);
  return floatText(Object.is(value, -0) ? value : Number(value.toPrecision(digits ?? 9)));
}

const floatText = (value: number) => (Object.is(value, -0) ? "-0" : String(value));

const signedAndNot = (signed: number | bigint, unsigned: number | bigint) =>
  signed < 0 ? `${signed}, unsigned ${unsigned}` : String(signed);

/** The bytes from the start of a selection, read as little-endian numbers. Null where too few are left. */
export function interpret(bytes: Uint8Array): [label: string, text: string | null][] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const given = (length: number, read: () => string) => (bytes.length >= length ? read() : null);
  return [
    ["int8", given(1, () => signedAndNot(view.getInt8(0), view.getUint8(0)))],
    ["int16", given(2, () => signedAndNot(view.getInt16(0, true), view.getUint16(0, true)))],
    ["int32", given(4, () => signedAndNot(view.getInt32(0, true), view.getUint32(0, true)))],
    ["int64", given(8, () => signedAndNot(view.getBigInt64(0, true), view.getBigUint64(0, true)))],
    ["float", given(4, () => shortestFloat(view.getFloat32(0, true)))],
    ["double", given(8, () => floatText(view.getFloat64(0, true)))],
    ["varint", varint(bytes)],
  ];
}
