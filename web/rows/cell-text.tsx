import type { Cell, Field } from "../../lib/index.ts";
import { needsKey } from "../state/store.ts";
import { escaped } from "../ui/format.ts";
import { binaryAsText, imageTypeOf } from "../values/binary.ts";

export const isPlainBinary = ({ nested, binary_paths }: Field) => !nested && binary_paths.length > 0;

export function CellText({ cell, binary }: { cell: Cell | undefined; binary?: "hex" | "text" }) {
  if (cell === undefined) return <span className="placeholder" />;
  if (cell === null) return <i className="muted">null</i>;
  if (typeof cell === "string") {
    // Two letters are too little to tell a BMP by, without decoding it.
    const image = binary === "hex" && imageTypeOf(cell);
    if (image && image !== "image/bmp") return <span className="badge">{image}</span>;
    return escaped(binary === "text" ? binaryAsText(cell) : cell);
  }
  const { kind, code, message } = cell.fault;
  if (code === "unplaced-rows") {
    return (
      <span className="badge warning" title={message}>
        position lost
      </span>
    );
  }
  return (
    <span className={kind === "damaged" ? "badge error" : "badge warning"} title={message}>
      {kind === "damaged" ? "damaged" : needsKey(cell.fault) ? "needs a key" : "unreadable"}
    </span>
  );
}
