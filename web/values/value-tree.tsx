import { useState } from "preact/compat";
import { Button } from "../ui/controls.tsx";
import { escaped, formatCount, plural } from "../ui/format.ts";
import { BinaryValue } from "./binary-value.tsx";

const CHARACTERS_AT_FIRST = 50_000;
const MEMBERS_AT_FIRST = 100;
const DEPTH_OPEN = 3;
/** Longer bytes get a view of their own. */
const LONGEST_INLINE_HEX = 2 + 2 * 16;

/** Line breaks and tabs are kept. Other controls are shown as escapes. */
export function LongText({ text }: { text: string }) {
  const [shown, setShown] = useState(CHARACTERS_AT_FIRST);
  return (
    <span className="value-text">
      {text.slice(0, shown).replace(/[^\n\t]+/g, escaped) || "“”"}
      {shown < text.length && (
        <Button variant="link" onClick={() => setShown(shown * 4)}>
          … Show more
        </Button>
      )}
    </span>
  );
}

interface Props {
  value: unknown;
  /** The keys that lead from here to bytes. Lists add no key. */
  binaryPaths: string[][];
  /** For a file that is saved from here. */
  name: string;
  depth?: number;
}

function Members({ value, binaryPaths, name, depth = 0 }: Props & { value: object }) {
  const [shown, setShown] = useState(MEMBERS_AT_FIRST);
  const [open, setOpen] = useState(depth < DEPTH_OPEN);
  const isList = Array.isArray(value);
  const keys = Object.keys(value);
  const below = (key: string) =>
    isList ? binaryPaths : binaryPaths.flatMap(([first, ...rest]) => (first === key ? [rest] : []));
  const count = plural(keys.length, isList ? "item" : "field");
  if (keys.length === 0) return <span className="muted">{count}</span>;
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="muted">{count}</summary>
      {open && (
        <dl className="value-members">
          {keys.slice(0, shown).map((key) => (
            <div key={key}>
              <dt>{escaped(key)}</dt>
              <dd>
                <ValueTree value={Reflect.get(value, key)} binaryPaths={below(key)} name={name} depth={depth + 1} />
              </dd>
            </div>
          ))}
        </dl>
      )}
      {shown < keys.length && (
        <Button variant="link" onClick={() => setShown(shown * 4)}>
          Show more of the other {formatCount(keys.length - shown)}
        </Button>
      )}
    </details>
  );
}

export function ValueTree(props: Props) {
  const { value, binaryPaths, name } = props;
  if (value === null) return <i className="muted">null</i>;
  if (typeof value === "object") return <Members {...props} value={value} />;
  if (typeof value !== "string") return <code>{Object.is(value, -0) ? "-0.0" : String(value)}</code>;
  if (!binaryPaths.some((path) => path.length === 0)) return <LongText text={value} />;
  return value.length > LONGEST_INLINE_HEX ? <BinaryValue hex={value} name={name} /> : <code>{value}</code>;
}
