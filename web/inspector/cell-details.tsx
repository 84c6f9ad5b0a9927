import type { LocatedCell, ValueSpan } from "../../lib/index.ts";
import { spacedHex } from "../hex/copy-bytes.ts";
import { markedBits } from "../hex/runs.ts";
import { useDocument } from "../state/document.ts";
import { useBytes, useQuery } from "../state/queries.ts";
import { useApp } from "../state/store.ts";
import { Button, CopyButton } from "../ui/controls.tsx";
import { escaped, formatCount, plural } from "../ui/format.ts";
import { meaningIn, Terms } from "../ui/terms.tsx";
import { wholeCellText } from "../values/copy-cell.ts";
import { bitPlaces } from "./raw-bytes.tsx";
import { Section } from "./section.tsx";

const columnsShown = 12;
const spansShown = 16;
const bytesShown = 8;

/** The bytes of a span, or their bits with the span's own standing out. */
function SpanBytes({ span }: { span: ValueSpan }) {
  const shown = { space: span.space, start: span.start, end: Math.min(span.end, span.start + bytesShown) };
  const { data, loading } = useBytes(shown);
  if (!data || loading) return <code>&nbsp;</code>;
  if (span.bit_start === null) return <code>{spacedHex(data.bytes) + (span.end > shown.end ? " …" : "")}</code>;
  const bytes = Array.from(data.bytes, (value, index) => ({ value, offset: span.start + index }));
  return (
    <code className="marked-bits">
      {bytes.map(({ value, offset }) => (
        <span key={offset}>
          {bitPlaces.map((place) => {
            const Bit = (markedBits(span, offset) >> place) & 1 ? "mark" : "span";
            return <Bit key={place}>{(value >> place) & 1}</Bit>;
          })}{" "}
        </span>
      ))}
    </code>
  );
}

/** The parts of a cell that one leaf column holds. */
function ColumnParts({ column, spans }: { column: number; spans: ValueSpan[] }) {
  const { select, selectBytes } = useDocument();
  const name = useQuery("columns", { from: column, count: 1 }).data?.columns[0]?.name;
  const inDictionary = spans.some(({ role }) => role === "dictionary_index");
  const terms = [...new Set(spans.map(({ role }) => role.replace("_", " ")))].filter(meaningIn);
  return (
    <Section>
      <p>
        <span className="muted">Stored in </span>
        <Button variant="link" onClick={() => select({ kind: "column", column })}>
          {escaped(name ?? `column ${column}`)}
        </Button>
      </p>
      {spans.slice(0, spansShown).map((span, index) => {
        const role = inDictionary && span.role === "value" ? "dictionary_entry" : span.role;
        const unsaid = role.split("_").filter((word) => !span.text.includes(word));
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: the values of a list may share one run
          <button key={index} type="button" className="reading cell-part" onClick={() => selectBytes(span, span.space)}>
            <span>
              {unsaid.length > 0 && `${unsaid.join(" ")} `}
              {escaped(span.text)}
            </span>
            <SpanBytes span={span} />
          </button>
        );
      })}
      {terms.length > 0 && (
        <p className="muted">
          <Terms text={`About: ${terms.join(", ")}`} />
        </p>
      )}
      {spans.length > spansShown && <p className="muted">and {plural(spans.length - spansShown, "more part")}</p>}
    </Section>
  );
}

export function CellDetails({ row, field, text, spans, window }: LocatedCell & { row: number; field: number }) {
  const { file, select } = useDocument();
  const columns = [...new Set(spans.map(({ column }) => column))];
  return (
    <>
      <Section>
        <nav className="breadcrumb" aria-label="Enclosing parts">
          <button type="button" onClick={() => select({ kind: "row", row })}>
            row {formatCount(row)}
          </button>
        </nav>
        <div className="raw-text">
          <h3 className="inspector-title cell-text spacer">
            {text === null ? <i className="muted">null</i> : escaped(text) || "“”"}
          </h3>
          {text !== null && <CopyButton label="Copy the value" text={() => wholeCellText(file, row, field)} />}
        </div>
        {text !== null && (
          <div className="inspector-links">
            <Button variant="link" icon="maximise" onClick={() => useApp.setState({ dialog: "cell" })}>
              Open the whole value
            </Button>
          </div>
        )}
        {window && (
          <p className="muted">
            Only the first {formatCount(window.end)} of its {formatCount(window.entries)} entries are marked and listed.
            The command <code>underlay locate --offset</code> reaches the rest.
          </p>
        )}
      </Section>
      {columns.slice(0, columnsShown).map((column) => (
        <ColumnParts key={column} column={column} spans={spans.filter((span) => span.column === column)} />
      ))}
      {columns.length > columnsShown && <Section>and {plural(columns.length - columnsShown, "more column")}</Section>}
    </>
  );
}
