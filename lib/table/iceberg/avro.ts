// Avro's container files, which avsc can otherwise read only through Node's streams.
import avsc from "avsc/etc/browser/avsc-types.js";
import { inflateSync } from "fflate";
import { decompress as expandZstd } from "fzstd";
import { uncompress as expandSnappy } from "snappyjs";
import { failure } from "../../error.ts";

const { Type, types } = avsc;
type AvroType = InstanceType<typeof Type>;

// Every type compiles this from text, which the page forbids. Only wrapped unions use it, and none is wrapped here.
Type.prototype._createBranchConstructor = () => null;

interface RecordSchema {
  type: "record";
  name?: string;
  fields: { name: string; type: unknown; "field-id"?: number }[];
}

/**
 * avsc compiles a record's reader from text, which the page's content security policy forbids. This one is a loop.
 * Its values are keyed by field id where there is one, as Iceberg's readers must go by ids.
 */
class LoopingRecord extends Type {
  readonly #fields: [key: string | number, type: AvroType][];

  constructor(schema: RecordSchema, options: object) {
    super(schema, options);
    this.#fields = schema.fields.map((field) => [field["field-id"] ?? field.name, Type.forSchema(field.type, options)]);
  }

  get typeName(): string {
    return "record";
  }

  override _read(tap: unknown): object {
    const record: Record<string | number, unknown> = Object.create(null);
    for (const [key, type] of this.#fields) record[key] = type._read(tap);
    return record;
  }
}

const unused = () => null;
const BIG_LONG = types.LongType.__with({
  fromBuffer: (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset).getBigInt64(0, true),
  ...{ toBuffer: unused, fromJSON: unused, toJSON: unused, isValid: unused, compare: unused },
});

function typeFor(schema: unknown): AvroType {
  const typeHook = (part: { type?: string } | string, options: object) => {
    const name = typeof part === "string" ? part : part.type;
    if (name === "long") return BIG_LONG;
    return name === "record" ? new LoopingRecord(part as RecordSchema, options) : undefined;
  };
  return Type.forSchema(schema, { typeHook, wrapUnions: "never" });
}

const recordOf = (fields: Record<string, unknown>) =>
  typeFor({ type: "record", fields: Object.entries(fields).map(([name, type]) => ({ name, type })) });
const SYNC = { type: "fixed", name: "Sync", size: 16 };
const MAGIC = "Obj\x01";
const HEADER = recordOf({ meta: { type: "map", values: "bytes" }, sync: SYNC });
const BLOCK = recordOf({ count: "long", data: "bytes", sync: SYNC });

const CODECS = new Map<string, (bytes: Uint8Array<ArrayBuffer>) => Uint8Array>([
  ["null", (bytes) => bytes],
  // PyIceberg leaves three bytes after the stream, which a browser's DecompressionStream refuses.
  ["deflate", (bytes) => inflateSync(bytes)],
  // A checksum follows the stream.
  ["snappy", (bytes) => expandSnappy(bytes.subarray(0, -4))],
  ["zstandard", (bytes) => expandZstd(bytes)],
]);

/** Takes values off the front of some bytes. */
function readerOf(bytes: Uint8Array, start = 0) {
  let position = start;
  return {
    isAtEnd: () => position >= bytes.length,
    take<Value>(type: AvroType): Value {
      const { value, offset } = type.decode(bytes, position);
      if (offset < 0) throw new Error("it is cut short");
      position = offset;
      return value as Value;
    },
  };
}

export interface AvroFile<Item> {
  meta(key: string): string | undefined;
  records: Item[];
}

/** Throws a plain Error if the bytes are damaged. */
export function readAvro<Item>(source: string, bytes: Uint8Array): AvroFile<Item> {
  const decoder = new TextDecoder();
  if (decoder.decode(bytes.subarray(0, MAGIC.length)) !== MAGIC) throw new Error("it is not an Avro file");
  const file = readerOf(bytes, MAGIC.length);
  const header = file.take<{ meta: Record<string, Uint8Array>; sync: Uint8Array }>(HEADER);
  const meta = (key: string) => header.meta[key] && decoder.decode(header.meta[key]);
  const codec = meta("avro.codec") ?? "null";
  const expand = CODECS.get(codec);
  if (!expand)
    throw failure("unsupported", "unsupported-codec", `${source} is compressed with ${codec}, which Underlay lacks.`);
  const type = typeFor(JSON.parse(meta("avro.schema") ?? ""));

  const records: Item[] = [];
  while (!file.isAtEnd()) {
    const { count, data, sync } = file.take<{ count: bigint; data: Uint8Array<ArrayBuffer>; sync: Uint8Array }>(BLOCK);
    if (String(sync) !== String(header.sync)) throw new Error("a block does not end with the file's sync marker");
    const block = readerOf(expand(data));
    for (let left = count; left > 0n; left--) {
      if (block.isAtEnd()) throw new Error("a block has fewer records than it says");
      records.push(block.take(type));
    }
  }
  return { meta, records };
}
