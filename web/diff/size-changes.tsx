import { useState } from "preact/compat";
import { causeText, formatDelta, type SizeChange } from "../../lib/index.ts";
import { partCategories } from "../sizes/size-tree.ts";
import { useDocument } from "../state/document.ts";
import { Button } from "../ui/controls.tsx";
import { Swatch } from "../ui/feedback.tsx";
import { formatBytes, plural } from "../ui/format.ts";

const rowsAtOnce = 50;

function Change({ change, largest }: { change: SizeChange; largest: number }) {
  const { select } = useDocument();
  const { column, column_index, a, b, delta, cause, parts } = change;
  const name = column ?? `file: ${parts[0]?.label}`;
  return (
    <tr>
      <th scope="row">
        {column_index === null ? (
          name
        ) : (
          <Button variant="link" onClick={() => select({ kind: "column", column: column_index })}>
            {name}
          </Button>
        )}
      </th>
      <td className="diff-figure">{formatBytes(a)}</td>
      <td className="diff-figure">{formatBytes(b)}</td>
      <td className={`diff-figure diff-delta ${delta > 0 ? "more" : "less"}`}>
        {formatDelta(delta)}
        <span style={{ width: `${(100 * Math.abs(delta)) / largest}%` }} />
      </td>
      <td className="diff-cause">
        <span className={cause ? undefined : "muted"}>{causeText(change)}</span>
        {column !== null && (
          <span className="diff-parts muted">
            {parts.map(({ part, label, delta }) => (
              <span key={part}>
                <Swatch category={partCategories[part]} /> {label} {formatDelta(delta)}
              </span>
            ))}
          </span>
        )}
      </td>
    </tr>
  );
}

export function SizeChanges({ changes }: { changes: SizeChange[] }) {
  const [shown, setShown] = useState(rowsAtOnce);
  const largest = Math.abs(changes[0]?.delta ?? 0) || 1;
  const rest = changes.slice(shown);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="scrolls" aria-label="Difference in size" tabIndex={0}>
      <table className="diff-table diff-sizes">
        <thead>
          <tr>
            <th>Size of</th>
            <th className="diff-figure">A</th>
            <th className="diff-figure">B</th>
            <th className="diff-figure">Change</th>
            <th className="diff-cause">Cause</th>
          </tr>
        </thead>
        <tbody>
          {changes.slice(0, shown).map((change, rank) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: names may repeat, and the list is never reordered
            <Change key={rank} change={change} largest={largest} />
          ))}
          {rest.length > 0 && (
            <tr>
              <td colSpan={3}>
                <Button variant="link" onClick={() => setShown(4 * shown)}>
                  {plural(rest.length, "smaller change")}
                </Button>
              </td>
              <td className="diff-figure">{formatDelta(rest.reduce((sum, { delta }) => sum + delta, 0))}</td>
            </tr>
          )}
        </tbody>
      </table>
      {changes.length === 0 && <p className="diff-none muted">Every part has the same size in both files.</p>}
    </section>
  );
}
