import type { HostFault } from "../../lib/index.ts";
import { openOrigin } from "../state/files.ts";
import type { Origin } from "../state/reader.ts";
import { Button, CopyButton } from "../ui/controls.tsx";
import { Notice } from "../ui/feedback.tsx";
import { formatBytes } from "../ui/format.ts";

function Recipe({ title, text }: { title: string; text: string }) {
  return (
    <div className="recipe">
      <p>{title}</p>
      <CopyButton label="Copy" text={() => text} />
      <pre>{text}</pre>
    </div>
  );
}

/** Why a source could not be opened, and what can be done about it. */
export function Refusal({ fault, origin }: { fault: HostFault; origin: Origin | null }) {
  const { download, cors_rule, command } = fault;
  const isPrefix = fault.code === "prefix";
  const commandTitle = isPrefix ? "The command lists it, and opens it in this page:" : "The command needs no CORS:";
  return (
    <Notice severity="error">
      {fault.message}
      {cors_rule && <Recipe title="If the bucket is yours, add this CORS rule:" text={cors_rule} />}
      {command && <Recipe title={commandTitle} text={command} />}
      {origin?.kind === "url" && fault.kind === "source" && !isPrefix && (
        <p className="refusal-action">
          {download ? (
            <Button icon="save" onClick={() => openOrigin({ ...origin, download: true })}>
              Download all of it ({download.size === null ? "size unknown" : formatBytes(download.size)})
            </Button>
          ) : (
            <Button onClick={() => openOrigin(origin)}>Try again</Button>
          )}
        </p>
      )}
    </Notice>
  );
}
