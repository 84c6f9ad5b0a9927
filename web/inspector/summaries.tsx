import { type Column, lengthOf, type Span, type Totals } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { showChunks } from "../state/fragment.ts";
import { Button } from "../ui/controls.tsx";
import { Facts } from "../ui/feedback.tsx";
import { escaped, formatBytes, formatCount, formatOffset, formatPercent, plural } from "../ui/format.ts";
import { Section } from "./section.tsx";

const placesShown = 24;

export function NothingSelected() {
  const { overview, selectBytes } = useDocument();
  const { footer } = overview;
  return (
    <Section>
      <h3 className="inspector-title">Click any byte</h3>
      <p className="muted">
        Or a part of the structure or the map, a column, a cell. Whatever you select is shown in every view and
        explained here.
      </p>
      {footer && (
        <div className="inspector-links">
          <Button variant="link" icon="link" onClick={() => selectBytes({ start: footer.end, end: footer.end + 4 })}>
            Start where a reader starts: the footer's length
          </Button>
        </div>
      )}
    </Section>
  );
}

export function RowSummary({ row, places }: { row: number; places: Span[] }) {
  const { selectBytes } = useDocument();
  const bytes = places.reduce((sum, place) => sum + lengthOf(place), 0);
  return (
    <>
      <Section>
        <h3 className="inspector-title">Row {formatCount(row)}</h3>
        <p className="muted">
          Parquet stores columns, so a row has no one place. This one is scattered over {plural(places.length, "page")},
          marked on the map; reading it takes {formatBytes(bytes)}, and their dictionaries.
        </p>
      </Section>
      <Section title="Its pages">
        <div className="inspector-links">
          {places.slice(0, placesShown).map((place) => (
            <Button key={place.start} variant="link" icon="link" onClick={() => selectBytes(place)}>
              {formatBytes(lengthOf(place))} at {formatOffset(place.start)}
            </Button>
          ))}
          {places.length > placesShown && <p className="muted">and {formatCount(places.length - placesShown)} more</p>}
        </div>
      </Section>
    </>
  );
}

export function ColumnSummary({ column, places }: { column: Column & Totals; places: Span[] }) {
  const { source, selectNode } = useDocument();
  return (
    <>
      <Section>
        <h3 className="inspector-title">
          {escaped(column.name)} <span className="inspector-value">{column.logical_type ?? column.physical_type}</span>
        </h3>
        <p className="muted">
          Its values lie together in {plural(places.length, "chunk")}, marked on the map. Reading this column alone
          takes {formatPercent(column.stored_bytes, source.size)} of the file.
        </p>
        <div className="inspector-links">
          <Button variant="link" icon="link" onClick={() => showChunks(column.index)}>
            {column.logical_type?.startsWith("GEO") ? "Its chunks, pages and bounding boxes" : "Its chunks and pages"}
          </Button>
          <Button variant="link" icon="link" onClick={() => selectNode(column.node)}>
            Its entry in the schema
          </Button>
        </div>
      </Section>
      <Section>
        <Facts
          facts={[
            ["Type", `${column.repetition.toLowerCase()} ${column.physical_type}`],
            ["Definition levels", `0 to ${column.max_definition_level}`],
            ["Repetition levels", `0 to ${column.max_repetition_level}`],
            ["Values", formatCount(column.num_values)],
            ["Nulls", column.nulls === null ? null : formatCount(column.nulls)],
            ["Min", column.min],
            ["Max", column.max],
            ["Stored", formatBytes(column.stored_bytes)],
            ["Uncompressed", formatBytes(column.uncompressed_bytes)],
            ["Codec", column.codecs.join(", ") || null],
            ["Encodings", column.encodings.join(", ") || null],
          ]}
        />
      </Section>
    </>
  );
}
