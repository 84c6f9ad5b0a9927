import { editByte } from "../edit/edits.ts";
import { useLoad } from "../engine/hooks.ts";
import { bytesToCopy, spacedHex } from "../hex/copy-bytes.ts";
import type { SpaceSpan } from "../state/selection.ts";
import { useFile } from "../state/store.ts";
import { CopyButton } from "../ui/controls.tsx";
import { Facts } from "../ui/feedback.tsx";

import { interpret, longestNumber } from "./interpretations.ts";
import { Section } from "./section.tsx";

const longestText = 120;
export const bitPlaces = [7, 6, 5, 4, 3, 2, 1, 0];

const asText = (bytes: Uint8Array) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);

function BitSwitches({ offset, value, editable }: { offset: number; value: number; editable: boolean }) {
  return (
    <span className="bit-switches">
      {bitPlaces.map((place) => (
        <button
          key={place}
          type="button"
          disabled={!editable}
          title={editable ? `Flip bit ${place}` : undefined}
          aria-label={`Flip bit ${place}, now ${(value >> place) & 1}`}
          onClick={() => editByte(offset, value, (old) => old ^ (1 << place))}
        >
          {(value >> place) & 1}
        </button>
      ))}
    </span>
  );
}

/** The selected bytes with no regard to what they are for. */
export function RawBytes({ span }: { span: SpaceSpan }) {
  const { file } = useFile();
  const { space, start } = span;
  const length = span.end - start;
  const end = start + Math.max(longestNumber, Math.min(length, longestText));
  const { data } = useLoad(JSON.stringify([space, start, end, length]), async (_, options) => ({
    span,
    bytes: (await file.bytes({ space, start, end }, options)).bytes,
  }));
  const first = data?.bytes[0];
  if (!data || first === undefined) return null;

  const shownLength = data.span.end - data.span.start;
  const text = asText(data.bytes.subarray(0, shownLength)).replace(/\p{Cc}|\p{Cf}/gu, "·");
  const copyHex = <CopyButton label="Copy as hex" text={async () => spacedHex(await bytesToCopy(file, span))} />;
  return (
    <Section title="As plain bytes" actions={copyHex}>
      <div className="raw-bytes">
        <Facts
          facts={[
            [
              "bits",
              <BitSwitches key="bits" offset={data.span.start} value={first} editable={data.span.space === "file"} />,
            ],
            ...interpret(data.bytes),
            [
              "text",
              <span key="text" className="raw-text">
                <span className="spacer">{shownLength > longestText ? `${text}…` : text}</span>
                <CopyButton label="Copy as text" text={async () => asText(await bytesToCopy(file, span))} />
              </span>,
            ],
          ]}
        />
      </div>
    </Section>
  );
}
