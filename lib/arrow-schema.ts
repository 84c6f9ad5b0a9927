// The Arrow schema that pyarrow, Polars and others keep in a footer. Loaded on demand, with the Arrow library.
import { TimeUnit } from "apache-arrow/enum";
import { Message } from "apache-arrow/ipc/metadata/message";
import type { Field, Schema } from "apache-arrow/schema";
import { DataType } from "apache-arrow/type";

export interface ArrowField {
  name: string;
  type: string;
  nullable: boolean;
  metadata: Record<string, string>;
}

/** Null unless the text is a schema that the library can read. */
function decode(base64: string): Schema | null {
  try {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    // A message follows its length, and since Arrow 0.15 a marker before that.
    const message = Message.decode(bytes.subarray(new DataView(bytes.buffer).getInt32(0) === -1 ? 8 : 4));
    return message.isSchema() ? message.header() : null;
  } catch {
    return null;
  }
}

export function arrowFields(base64: string): ArrowField[] | null {
  const describe = ({ name, type, nullable, metadata }: Field) => ({
    name,
    // The library's own form would be read as a number.
    type: String(type).replace(/Decimal\[(\d+)e\+?(-?\d+)\]/g, "Decimal($1, $2)"),
    nullable,
    metadata: Object.fromEntries(metadata),
  });
  return decode(base64)?.fields.map(describe) ?? null;
}

/** What Parquet's own type leaves out of a field, and its values' text with that put back. */
export interface ArrowMeaning {
  type: string;
  show(text: string): string;
}

const UNITS = { [TimeUnit.SECOND]: 0, [TimeUnit.MILLISECOND]: 3, [TimeUnit.MICROSECOND]: 6, [TimeUnit.NANOSECOND]: 9 };

/** "1d 02:03:04.500", by integer arithmetic, so that no digit is lost. */
function showDuration(text: string, digits: number): string {
  if (!/^-?\d+$/.test(text)) return text;
  const ticks = BigInt(text.replace("-", ""));
  const second = 10n ** BigInt(digits);
  const seconds = ticks / second;
  const clock = [(seconds / 3600n) % 24n, (seconds / 60n) % 60n, seconds % 60n].map((part) =>
    `${part}`.padStart(2, "0"),
  );
  const days = seconds >= 86_400n ? `${seconds / 86_400n}d ` : "";
  const fraction = digits > 0 ? `.${`${ticks % second}`.padStart(digits, "0")}` : "";
  return `${text.startsWith("-") ? "-" : ""}${days}${clock.join(":")}${fraction}`;
}

/** The same instant on the zone's clocks. Only whole seconds pass through a Date. Null for an unknown zone. */
function inZone(timeZone: string): ArrowMeaning["show"] | null {
  let zoneAt = (_: number) => timeZone;
  try {
    if (!/^[+-]\d\d:\d\d$/.test(timeZone)) {
      const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
      zoneAt = (instant) => format.format(instant).split("GMT")[1] || "+00:00";
    }
  } catch {
    return null;
  }
  return (text) => {
    const [, whole, fraction = ""] = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d+)?Z$/.exec(text) ?? [];
    if (!whole) return text;
    const instant = Date.parse(`${whole}Z`);
    const offset = zoneAt(instant).replace("−", "-");
    const [hours = 0, minutes = 0, seconds = 0] = offset.slice(1).split(":").map(Number);
    const shift = (offset.startsWith("-") ? -1000 : 1000) * (3600 * hours + 60 * minutes + seconds);
    return new Date(instant + shift).toISOString().replace(".000Z", fraction + offset);
  };
}

/** By name, the top-level fields that are durations, or timestamps in a zone other than UTC. */
export function arrowMeanings(base64: string): Map<string, ArrowMeaning> {
  const meanings = new Map<string, ArrowMeaning>();
  for (const { name, type } of decode(base64)?.fields ?? []) {
    if (DataType.isDuration(type))
      meanings.set(name, { type: "duration", show: (text) => showDuration(text, UNITS[type.unit]) });
    if (!DataType.isTimestamp(type) || !type.timezone || /^(Etc\/)?UTC$|^\+00:00$/.test(type.timezone)) continue;
    const show = inZone(type.timezone);
    if (show) meanings.set(name, { type: `timestamp, ${type.timezone}`, show });
  }
  return meanings;
}
