import { memo } from "preact/compat";
import { lengthOf, readBytes } from "../../lib/index.ts";
import { editByte } from "../edit/edits.ts";
import { bytesToCopy, spacedHex } from "../hex/copy-bytes.ts";
import { useDocument } from "../state/document.ts";
import { useLoad } from "../state/queries.ts";
import type { SpaceSpan } from "../state/selection.ts";
import { CopyButton } from "../ui/controls.tsx";
import { Facts } from "../ui/feedback.tsx";
import { clamp } from "../ui/numbers.ts";
import { interpret, longestNumber } from "./interpretations.ts";
import { Section } from "./section.tsx";

const longestText = 120;
export const bitPlaces = [7, 6, 5, 4, 3, 2, 1, 0];

const asText = (bytes: Uint8Array) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);

function BitSwitches({ offset, value, editable }: { offset: number; value: number; editable: boolean }) {
  const doc = useDocument();
  return (
    <span className="bit-switches">
      {bitPlaces.map((place) => (
        <button
          key={place}
          type="button"
          disabled={!editable}
          title={editable ? `Flip bit ${place}` : undefined}
          aria-label={`Flip bit ${place}, now ${(value >> place) & 1}`}
          onClick={() => editByte(doc, offset, value, (old) => old ^ (1 << place))}
        >
          {(value >> place) & 1}
        </button>
      ))}
    </span>
  );
}

const Readings = memo(({ span, bytes }: { span: SpaceSpan; bytes: Uint8Array }) => {
  const { file } = useDocument();
  const [first] = bytes;
  if (first === undefined) return null;
  const text = asText(bytes.subarray(0, lengthOf(span))).replace(/\p{Cc}|\p{Cf}/gu, "·");
  const copyHex = <CopyButton label="Copy as hex" text={async () => spacedHex(await bytesToCopy(file, span))} />;
  return (
    <Section title="As plain bytes" actions={copyHex}>
      <div className="raw-bytes">
        <Facts
          facts={[
            ["bits", <BitSwitches key="bits" offset={span.start} value={first} editable={span.space === "file"} />],
            ...interpret(bytes),
            [
              "text",
              <span key="text" className="raw-text">
                <span className="spacer">{lengthOf(span) > longestText ? `${text}…` : text}</span>
                <CopyButton label="Copy as text" text={async () => asText(await bytesToCopy(file, span))} />
              </span>,
            ],
          ]}
        />
      </div>
    </Section>
  );
});

/** The selected bytes with no regard to what they are for. */
export function RawBytes({ span }: { span: SpaceSpan }) {
  const { space, start } = span;
  const end = start + clamp(lengthOf(span), longestNumber, longestText);
  const { data } = useLoad([space, start, span.end], async (file, options) => ({
    span,
    bytes: (await readBytes(file, { space, start, end }, options)).bytes,
  }));
  return data ? <Readings {...data} /> : null;
}
