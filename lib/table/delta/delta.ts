// A Delta table, by its protocol: https://github.com/delta-io/delta/blob/master/PROTOCOL.md
import { Places } from "../location.ts";
import { readingLog, required } from "../log-json.ts";
import type { LiveFile, LoadSnapshot } from "../snapshot.ts";
import { chooseLogFiles } from "./log-files.ts";
import { type DeltaState, replay, toMap } from "./replay.ts";
import { loggedRows, loggedStatistics, readSchema } from "./schema.ts";

const HIGHEST_READER_VERSION = 3;
/** A file that has a deletion vector is refused when it is met, so the feature alone is no obstacle. */
const READER_FEATURES = [
  "columnMapping",
  "deletionVectors",
  "timestampNtz",
  "typeWidening",
  "v2Checkpoint",
  "vacuumProtocolCheck",
  "variantShredding",
  "variantType",
];
const USUAL_STRING_PREFIX = 32;

function refusalFor({ minReaderVersion, readerFeatures }: NonNullable<DeltaState["protocol"]>): string | undefined {
  const unknown = (readerFeatures ?? []).filter((name) => !READER_FEATURES.includes(name.replace(/-preview$/, "")));
  if (unknown.length > 0) return `The table needs the reader feature ${unknown.join(" and ")}, which Underlay lacks.`;
  if (minReaderVersion <= HIGHEST_READER_VERSION) return undefined;
  return `The table needs reader version ${minReaderVersion} of Delta's protocol, and Underlay knows up to ${HIGHEST_READER_VERSION}.`;
}

export const loadDelta: LoadSnapshot = async (location, { root, names }, options) => {
  const { store } = location;
  const log = store.nameOf(`${root}_delta_log`);
  const places = new Places(location, root);
  const logFiles = chooseLogFiles(log, names, options.version);
  const state = await replay(places, logFiles, options);

  return readingLog(log, async () => {
    const protocol = required(state.protocol, "protocol action");
    const metaData = required(state.metaData, "metaData action");
    const settings = toMap(metaData.configuration);
    const canMap = protocol.minReaderVersion === 2 || protocol.readerFeatures?.includes("columnMapping");
    const mapping = (canMap && settings.get("delta.columnMapping.mode")?.toLowerCase()) || "none";
    const schema = readSchema(required(metaData.schemaString, "schemaString"), mapping);
    const partitionColumns = (metaData.partitionColumns ?? []).map((name) => {
      const { field, key } = required(schema.columns.get(name.toLowerCase()), `column for the partition ${name}`);
      return { field, key, column: Object.assign(schema.fields[field] ?? { name }, { partition: true }) };
    });

    const files: LiveFile[] = [];
    for (const [path, add] of state.live) {
      const values = new Map([...toMap(add.partitionValues)].map(([key, value]) => [key.toLowerCase(), value]));
      const deleted = Number(add.deletionVector?.cardinality ?? 0);
      files.push({
        ...(await places.placeOf(path)),
        size: Number(add.size),
        rows: loggedRows(add),
        partition: partitionColumns.map(({ field, key, column: { name } }) => {
          // The empty string stands for null, in every type.
          const text = values.get(key.toLowerCase()) || null;
          return { name, field, transform: "identity", value: text };
        }),
        statistics: (fields) => loggedStatistics(add, schema, fields),
        deletes: deleted > 0 ? { feature: "deletion vectors (deletionVectors)", rows: deleted } : undefined,
      });
    }

    const refusal = refusalFor(protocol);
    const prefix = Number(settings.get("delta.dataSkippingStringPrefixLength") ?? USUAL_STRING_PREFIX);
    return {
      name: store.nameOf(root),
      remote: store.remote,
      version: String(logFiles.version),
      definition: {
        format: "delta",
        fields: schema.fields,
        cut_strings_at: prefix >= 0 ? Math.min(Math.floor(prefix), USUAL_STRING_PREFIX) : 0,
      },
      files,
      partitionedBy: partitionColumns.map(({ column }) => column.name),
      isTable: true,
      leftOut: [],
      notes: refusal ? [refusal] : [],
      refusal,
      faults: [],
      findings: [],
      async referenced(storeOptions) {
        const latest = chooseLogFiles(log, names, undefined);
        const isLatest = latest.version === logFiles.version;
        const now = isLatest ? state : await replay(places, latest, { ...options, ...storeOptions });
        return new Set([state, now].flatMap(({ live, removed }) => [...live.keys(), ...removed]));
      },
    };
  });
};
