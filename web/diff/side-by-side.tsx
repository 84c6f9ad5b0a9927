import { useMemo, useState } from "preact/compat";
import { type Comparison, differs, groupByChange, type Pairing } from "../../lib/index.ts";
import { Button } from "../ui/controls.tsx";
import { formatCount } from "../ui/format.ts";

const rowsAtOnce = 50;

function Row({ pairing }: { pairing: Pairing }) {
  const { label, column, a, b } = pairing;
  return (
    <tr className={differs(pairing) ? undefined : "muted"}>
      <th scope="row">{column === null ? label : `${label}: ${column}`}</th>
      <td>{a ?? <span className="muted">absent</span>}</td>
      <td>{differs(pairing) ? (b ?? <span className="muted">absent</span>) : "the same"}</td>
    </tr>
  );
}

function Group({ title, pairings }: { title: string; pairings: Pairing[] }) {
  const [shown, setShown] = useState(rowsAtOnce);
  if (pairings.length === 0) return null;
  return (
    <tbody>
      <tr className="diff-heading">
        <th scope="col">{title}</th>
        <th scope="col">A</th>
        <th scope="col">B</th>
      </tr>
      {pairings.slice(0, shown).map((pairing, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and the list is never reordered
        <Row key={index} pairing={pairing} />
      ))}
      {pairings.length > shown && (
        <tr>
          <td colSpan={3}>
            <Button variant="link" onClick={() => setShown(4 * shown)}>
              {formatCount(pairings.length - shown)} more
            </Button>
          </td>
        </tr>
      )}
    </tbody>
  );
}

export function SideBySide({ comparison: { file, schema, storage } }: { comparison: Comparison }) {
  const byChange = useMemo(() => groupByChange(storage), [storage]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="scrolls" aria-label="Side by side" tabIndex={0}>
      <table className="diff-table diff-sides">
        <Group title="Schema" pairings={schema} />
        <Group title="File" pairings={file.filter(({ code }) => code !== "metadata")} />
        <Group title="Columns" pairings={byChange} />
        <Group title="Metadata" pairings={file.filter(({ code }) => code === "metadata")} />
      </table>
    </section>
  );
}
