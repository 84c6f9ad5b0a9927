import { useEffect } from "preact/compat";
import { parseLines } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { useLoad } from "../state/queries.ts";
import { Button, CopyButton } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { FaultNotice, Loading } from "../ui/feedback.tsx";
import { escaped, formatCount } from "../ui/format.ts";
import { isCopyKey } from "../ui/keys.ts";
import { derivedName, saveFile } from "../ui/save-file.ts";
import { BinaryValue } from "./binary-value.tsx";
import { copyCell } from "./copy-cell.ts";
import { ValueTree } from "./value-tree.tsx";
import "./values.css";

export default function CellDialog({ row, field, onClose }: { row: number; field: number; onClose: () => void }) {
  const { file, source } = useDocument();
  const { data, fault, progress } = useLoad([row, field], async (file, options) => {
    const { text } = await file.call("cell_text", { row, field }, options);
    const about = (await file.call("fields", {}, options)).fields[field];
    // The text "null" is also a string's.
    const isNull = text === "null" && (await file.call("locate_cell", { row, field, limit: 1 }, options)).text === null;
    const value = about?.nested || isNull ? parseLines(new TextEncoder().encode(text), true)[0] : text;
    return about && { ...about, text, value };
  });
  useEffect(() => {
    const copy = (event: KeyboardEvent) => isCopyKey(event) && !String(getSelection()) && copyCell(file, row, field);
    addEventListener("keydown", copy);
    return () => removeEventListener("keydown", copy);
  }, [file, row, field]);

  const name = derivedName(source.name, `row-${row}-field-${field}`);
  const isBytes = data && !data.nested && data.binary_paths.length > 0 && data.value !== null;
  const actions = data && (
    <>
      <span className="muted spacer clip">{escaped(data.type)}</span>
      <CopyButton label="Copy the value (Ctrl+C)" text={() => data.text} />
      {!isBytes && (
        <Button icon="save" onClick={() => saveFile(`${name}.${data.nested ? "json" : "txt"}`, [data.text])}>
          Save
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      wide
      title={`${data ? `${escaped(data.name)}, row` : "Row"} ${formatCount(row)}`}
      onClose={onClose}
      actions={actions}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section className="value" aria-label="Value" tabIndex={0}>
        {fault && <FaultNotice fault={fault} />}
        {!data && !fault && <Loading what="Reading the value" progress={progress} />}
        {isBytes && <BinaryValue hex={data.text} name={name} />}
        {data && !isBytes && (
          <ValueTree value={data.value} binaryPaths={data.binary_paths.map((path) => path.slice(1))} name={name} />
        )}
      </section>
    </Dialog>
  );
}
