import { useEffect, useMemo, useState } from "preact/compat";
import { spacedHex } from "../hex/copy-bytes.ts";
import { characterOf } from "../hex/hex-row.tsx";
import { Button } from "../ui/controls.tsx";
import { formatCount, hexDigits, plural } from "../ui/format.ts";
import { saveFile } from "../ui/save-file.ts";
import { bytesOf, imageTypeOf } from "./binary.ts";

const BYTES_IN_LINE = 16;
const BYTES_AT_FIRST = 512;

function Picture({
  bytes,
  type,
  onSize,
}: {
  bytes: Uint8Array<ArrayBuffer>;
  type: string;
  onSize(size: string | null): void;
}) {
  const url = useMemo(() => URL.createObjectURL(new Blob([bytes], { type })), [bytes, type]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return (
    <img
      className="value-image"
      src={url}
      alt="The cell's contents"
      onLoad={({ currentTarget: image }) => onSize(`${image.naturalWidth} × ${image.naturalHeight}`)}
      onError={() => onSize(null)}
    />
  );
}

function HexDump({ bytes }: { bytes: Uint8Array }) {
  const [shown, setShown] = useState(BYTES_AT_FIRST);
  const lines = Array.from({ length: Math.ceil(Math.min(shown, bytes.length) / BYTES_IN_LINE) }, (_, index) => {
    const line = bytes.subarray(index * BYTES_IN_LINE, (index + 1) * BYTES_IN_LINE);
    const text = Array.from(line, characterOf).join("");
    return `0x${hexDigits(index * BYTES_IN_LINE, 6)}  ${spacedHex(line).padEnd(3 * BYTES_IN_LINE)} ${text}`;
  });
  return (
    <>
      <pre>{lines.join("\n")}</pre>
      {shown < bytes.length && (
        <Button variant="link" onClick={() => setShown(shown * 4)}>
          Show more of the other {formatCount(bytes.length - shown)} bytes
        </Button>
      )}
    </>
  );
}

/** An image if its first bytes say so and the browser can decode it, and otherwise hex. `name` has no ending. */
export function BinaryValue({ hex, name }: { hex: string; name: string }) {
  const bytes = useMemo(() => bytesOf(hex), [hex]);
  const [size, setSize] = useState<string | null>();
  const type = size === null ? undefined : imageTypeOf(hex);
  const format = type?.slice("image/".length);
  const facts = [format && `${format.toUpperCase()} image`, size, plural(bytes.length, "byte")];
  return (
    <div className="value-binary">
      <p>
        <span className="muted">{facts.filter(Boolean).join(" · ")}</span>{" "}
        <Button variant="link" onClick={() => saveFile(`${name}.${format ?? "bin"}`, [bytes])}>
          Save the {format ? "image" : "bytes"}
        </Button>
      </p>
      {type ? <Picture bytes={bytes} type={type} onSize={setSize} /> : <HexDump bytes={bytes} />}
    </div>
  );
}
