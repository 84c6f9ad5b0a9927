import type { ValueSpan } from "../../wasm/host/protocol/index.ts";
import { useLoad, useQuery } from "../engine/hooks.ts";
import { spacedHex } from "../hex/copy-bytes.ts";
import { markedBits } from "../hex/runs.ts";
import { select, selectBytes } from "../state/selection.ts";
import { Button, CopyButton } from "../ui/controls.tsx";
import { formatCount, formatOffset, plural } from "../ui/format.ts";
import { bitPlaces } from "./raw-bytes.tsx";
import { Section } from "./section.tsx";

const spansShown = 40;
const bytesShown = 12;

/** The bytes of a span, or their bits with the span's own standing out. */
function SpanBytes({ span }: { span: ValueSpan }) {
  const wanted = { space: span.space, start: span.start, end: Math.min(span.end, span.start + bytesShown) };
  const { data, loading } = useLoad(JSON.stringify(wanted), (file, options) => file.bytes(wanted, options));
  if (!data || loading) return <code>&nbsp;</code>;
  if (span.bit_start === null) return <code>{spacedHex(data.bytes) + (span.end > wanted.end ? " …" : "")}</code>;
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

function roleName({ role }: ValueSpan, spans: ValueSpan[]): string {
  const inDictionary = role === "value" && spans.some((other) => other.role === "dictionary_index");
  return inDictionary ? "dictionary entry" : role.replaceAll("_", " ");
}

interface Props {
  row: number;
  field: number;
  text: string | null;
  spans: ValueSpan[];
}

export function CellDetails({ row, field, text, spans }: Props) {
  const column = spans[0]?.column;
  const { data } = useQuery("columns", column === undefined ? null : { from: column, count: 1 });
  const name = data?.columns[0]?.field === field ? data.columns[0].path[0] : undefined;
  return (
    <>
      <Section>
        <nav className="breadcrumb" aria-label="Enclosing parts">
          <button type="button" onClick={() => select({ kind: "row", row })}>
            row {formatCount(row)}
          </button>
          {column !== undefined && name !== undefined && (
            <button type="button" onClick={() => select({ kind: "column", column })}>
              {name}
            </button>
          )}
        </nav>
        <div className="raw-text">
          <h3 className="inspector-title spacer">{text === null ? <i className="muted">null</i> : text || "“”"}</h3>
          {text !== null && <CopyButton label="Copy the value" text={() => text} />}
        </div>
      </Section>
      <Section title="Stored as">
        {spans.slice(0, spansShown).map((span, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the values of a list may share one run
          <div key={index} className="reading">
            <div className="reading-head">
              <Button variant="link" onClick={() => selectBytes(span, span.space)}>
                {roleName(span, spans)}
              </Button>
              <span className="muted">
                at {formatOffset(span.start)}
                {span.space !== "file" && " in its page"}
              </span>
            </div>
            <SpanBytes span={span} />
            <p>{span.text}</p>
          </div>
        ))}
        {spans.length > spansShown && <p className="muted">and {plural(spans.length - spansShown, "more part")}</p>}
      </Section>
    </>
  );
}
