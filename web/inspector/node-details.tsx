import type { Explanation, Reading, TreeNode } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { showChunks } from "../state/fragment.ts";
import { categoryNames } from "../theme/palette.ts";
import { Button } from "../ui/controls.tsx";
import { Facts, Swatch } from "../ui/feedback.tsx";
import { escaped, formatBytes, formatCount, formatOffset, plural } from "../ui/format.ts";
import { holds } from "../ui/span-search.ts";
import { Terms } from "../ui/terms.tsx";
import { Section } from "./section.tsx";

function Breadcrumb({ nodes }: { nodes: TreeNode[] }) {
  const { selectNode } = useDocument();
  return (
    <nav className="breadcrumb" aria-label="Enclosing parts">
      {nodes.map((node, depth) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the next selection reuses the elements
        <button key={depth} type="button" onClick={() => selectNode(node.path)}>
          {escaped(node.label)}
        </button>
      ))}
    </nav>
  );
}

function ReadingLine({ reading, space, current }: { reading: Reading; space: string; current: boolean }) {
  const { selectBytes } = useDocument();
  return (
    <div className="reading" aria-current={current}>
      <div className="reading-head">
        <button type="button" className="mono" title="Select these bytes" onClick={() => selectBytes(reading, space)}>
          {reading.hex || "no bytes"}
        </button>
        <span className="muted">{reading.label}</span>
      </div>
      {reading.fields.length > 0 && (
        <div className="bit-fields">
          {reading.fields.map(({ bits, meaning }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: bit fields have no identity but their place
            <span key={index}>
              <code>{bits}</code> <span className="muted">{meaning}</span>
            </span>
          ))}
        </div>
      )}
      <p>
        <Terms text={escaped(reading.text)} />
      </p>
    </div>
  );
}

/** One link for each row that has bits in the selected bytes, or for the two ends of a long run. */
function CellLinks({ row, last_row, rows, field }: NonNullable<Explanation["cell"]>) {
  const { showInRows } = useDocument();
  const show = (row: number) => () => showInRows({ kind: "cell", row, field });
  if (row === last_row) {
    return (
      <Button variant="link" icon="link" onClick={show(row)}>
        Its cell, in row {formatCount(row)}
      </Button>
    );
  }
  const link = (row: number) => (
    <Button key={row} variant="link" aria-label={`Its cell, in row ${formatCount(row)}`} onClick={show(row)}>
      {formatCount(row)}
    </Button>
  );
  return (
    <p className="cell-links">
      <span className="muted">Shared by the cells in rows</span>
      {rows.length > 0 ? (
        rows.map(link)
      ) : (
        <>
          {link(row)} <span className="muted">to</span> {link(last_row)}
        </>
      )}
    </p>
  );
}

function Links({ links, cell, chunk }: Explanation) {
  const { select } = useDocument();
  if (links.length === 0 && !cell && !chunk) return null;
  const link = (label: string, onClick: () => void, key = label) => (
    <Button key={key} variant="link" icon="link" onClick={onClick}>
      {escaped(label)}
    </Button>
  );
  return (
    <div className="inspector-links">
      {links.map(({ label, path, span }) => link(label, () => select({ kind: "node", path, span }), label + path))}
      {cell && <CellLinks {...cell} />}
      {chunk && link("List its pages, in Columns", () => showChunks(chunk.column, chunk.row_group))}
    </div>
  );
}

interface Props {
  nodes: TreeNode[];
  node: TreeNode;
  explanation: Explanation | undefined;
  /** The selected byte, whose reading stands out. */
  offset: number | undefined;
}

export function NodeDetails({ nodes, node, explanation, offset }: Props) {
  const length = node.end - node.start;
  const readings = explanation?.readings ?? [];
  const isCurrent = (reading: Reading) => holds(reading, offset ?? -1);
  return (
    <>
      <Section>
        {nodes.length > 2 && <Breadcrumb nodes={nodes.slice(1, -1)} />}
        <h3 className="inspector-title">
          <Swatch category={node.tone} /> <Terms text={escaped(node.label)} />{" "}
          {node.summary !== node.fault?.message && <span className="inspector-value">{escaped(node.summary)}</span>}
        </h3>
        {explanation?.meaning && (
          <p className="muted">
            <Terms text={explanation.meaning} />
          </p>
        )}
        {explanation && <Links {...explanation} />}
      </Section>
      {readings.length > 0 && (
        <Section>
          {readings.map((reading, index) => (
            <ReadingLine
              // biome-ignore lint/suspicious/noArrayIndexKey: the next selection reuses the elements
              key={index}
              reading={reading}
              space={node.space}
              current={isCurrent(reading) && !readings.every(isCurrent)}
            />
          ))}
        </Section>
      )}
      <Section>
        <Facts
          facts={[
            ...(explanation?.facts ?? []).map(({ label, text }): [string, string] => [label, text]),
            ["Offset", `${formatCount(node.start)} (${formatOffset(node.start)})`],
            ["Length", plural(length, "byte") + (length >= 10_000 ? ` (${formatBytes(length)})` : "")],
            ["Kind", categoryNames[node.tone]],
            ["Path", node.path ? <code key="path">{node.path}</code> : null],
          ]}
        />
      </Section>
    </>
  );
}
