const BYTE_UNITS = ["B", "KB", "MB", "GB", "TB", "PB"];

/** Three significant digits, without the exponent that toPrecision gives from 1000 up. */
function short(value: number): string {
  const size = Math.abs(value);
  return value.toFixed(size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2);
}

/** Decimal units: "637 B", "9.31 KB", "136 MB". */
export function formatBytes(bytes: number): string {
  let value = bytes;
  let unit = 0;
  for (; Math.abs(value) >= 999.5 && unit < BYTE_UNITS.length - 1; unit++) value /= 1000;
  return `${unit === 0 ? Math.round(value) : short(value)} ${BYTE_UNITS[unit]}`;
}

/** "5,000,000". Not by Intl, whose first use costs the command tens of milliseconds. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A whole number from 0 as people type it: 1000000, 1,000,000 or 1_000_000. Undefined for anything else. */
export function readCount(text: string): number | undefined {
  const count = /^(\d+|\d{1,3}([,_\s]\d{3})+)$/.test(text.trim()) ? Number(text.replace(/\D/g, "")) : Number.NaN;
  return Number.isSafeInteger(count) ? count : undefined;
}

/** "1 row", "5,000,000 rows". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** "850 µs", "60.1 ms", "1.25 s", "2 min 5 s". */
export function formatDuration(microseconds: number): string {
  if (Math.abs(microseconds) < 999.5) return `${Math.round(microseconds)} µs`;
  if (Math.abs(microseconds) < 999_500) return `${short(microseconds / 1e3)} ms`;
  if (microseconds < 59_950_000) return `${short(microseconds / 1e6)} s`;
  const seconds = Math.round(microseconds / 1e6);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  const minutes = Math.round(seconds / 60);
  return `${formatCount(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

/** "0.06%", "42.5%". A share that is neither nothing nor everything never shows as 0% or 100%. */
export function formatPercent(part: number, whole: number): string {
  if (part === 0 || whole === 0) return "0%";
  if (part === whole) return "100%";
  const percent = (part / whole) * 100;
  if (percent > 0 && percent < 0.01) return "<0.01%";
  if (percent > 99.9 && percent < 100) return ">99.9%";
  return `${percent.toFixed(Math.abs(percent) < 1 ? 2 : 1)}%`;
}
