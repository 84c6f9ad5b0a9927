/** "64 KiB" where that is exact, so that it reads back the same. */
export function binarySize(bytes: number | "none"): string {
  if (bytes === "none" || bytes === 0) return String(bytes);
  const power = [3, 2, 1].find((power) => bytes % 1024 ** power === 0) ?? 0;
  return `${bytes / 1024 ** power} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

/** A figure of 0 or more, with or without its unit. A comma could mean two things, so it is refused. */
export function parseFigure(text: string, units: Record<string, number>): number {
  const [, digits, unit = ""] =
    /^\$?((?:\d+\.?\d*|\.\d+)(?:e-?\d+)?)(.*)$/.exec(text.replace(/\s/g, "").toLowerCase()) ?? [];
  const size = Object.hasOwn(units, unit) ? units[unit] : undefined;
  if (digits && size && Number.isFinite(Number(digits))) return Number(digits) * size;
  throw new Error("Type a number of 0 or more, with a full stop for decimals, such as 2.5.");
}

export const LATENCY_UNITS = { "": 1e3, ms: 1e3, us: 1, µs: 1, s: 1e6 };
export const BANDWIDTH_UNITS = {
  "": 1e6,
  "kb/s": 1e3,
  "mb/s": 1e6,
  "gb/s": 1e9,
  kb: 1e3,
  mb: 1e6,
  gb: 1e9,
  mbps: 125e3,
  gbps: 125e6,
};
export const NO_UNITS = { "": 1 };
