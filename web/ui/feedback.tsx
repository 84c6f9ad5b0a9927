import { type ReactNode, useEffect, useState } from "preact/compat";
import type { ColourCategory, Fault, Phase, Progress } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { reopenShown } from "../state/files.ts";
import { Button, IconButton } from "./controls.tsx";
import { asSentence, escaped, formatOffset } from "./format.ts";
import { Icon } from "./icon.tsx";
import { Terms } from "./terms.tsx";

export type Severity = "error" | "warning" | "note";

export function Notice({
  severity,
  actions,
  children,
}: {
  severity: Severity;
  actions?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className={`notice ${severity}`} role={severity === "error" ? "alert" : "status"}>
      <Icon name={severity} />
      <div className="notice-text">{children}</div>
      {actions && <div className="notice-actions">{actions}</div>}
    </div>
  );
}

/** A remark that can be dismissed. */
export function Note({ text }: { text: string }) {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  return (
    <Notice severity="note" actions={<IconButton icon="close" label="Dismiss" onClick={() => setDismissed(true)} />}>
      {text}
    </Notice>
  );
}

/** A server may recover, but a file that was replaced has to be opened again. */
function Retry({ fault }: { fault: Fault }) {
  const { refresh } = useDocument();
  if (fault.code === "changed") return <Button onClick={reopenShown}>Open the new version</Button>;
  return <Button onClick={() => refresh()}>Try again</Button>;
}

/** A fault's message, with a link to its bytes where it has some. */
export function FaultNotice({ fault, actions }: { fault: Fault; actions?: ReactNode }) {
  const { selectFault } = useDocument();
  const located = fault.kind !== "misuse" && (fault.start !== null || Boolean(fault.path));
  const retry = fault.kind === "source" && <Retry fault={fault} />;
  return (
    <Notice severity={fault.kind === "unsupported" ? "warning" : "error"} actions={actions || retry}>
      {asSentence(fault.message)}{" "}
      {located && (
        <Button variant="link" onClick={() => selectFault(fault)}>
          {fault.start === null ? "Show the bytes" : `Show ${formatOffset(fault.start)}`}
        </Button>
      )}
    </Notice>
  );
}

const progressDelayMs = 250;

/** A stage that is complete says nothing of the work that follows it, until that reports in turn. */
function stageOf(label: string, progress?: Progress | null): { what: string; share?: number } {
  if (!progress) return { what: label };
  const { what, done, total } = progress;
  return total === 0 ? { what } : done < total ? { what, share: done / total } : { what: label };
}

/** It appears late, so that quick work does not flicker. Without `progress` the bar is indeterminate. */
export function ProgressBar(props: { label: string; progress?: Progress | null; onCancel?: () => void }) {
  const { label, progress, onCancel } = props;
  const [due, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setDue, progressDelayMs, true);
    return () => clearTimeout(timer);
  }, []);
  if (!due) return null;
  const { what, share } = stageOf(label, progress);
  return (
    <span className="progress">
      <span className="muted clip">{what}</span>
      <progress aria-label={label} value={share} />
      {share !== undefined && <span className="muted">{Math.floor(share * 100)}%</span>}
      {onCancel && <Button onClick={onCancel}>Cancel</Button>}
    </span>
  );
}

/** Stands in for a panel whose code or answer is on its way. */
export function Loading({ what = "Loading", progress }: { what?: string; progress?: Progress | null }) {
  const stage = stageOf(what, progress);
  return (
    <div className="empty" role="status">
      <span className="progress">
        {stage.what}…
        <progress aria-label={what} value={stage.share} />
      </span>
    </div>
  );
}

export function EmptyState({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Badge({ severity, children }: { severity?: Severity | "good"; children: ReactNode }) {
  return <span className={`badge ${severity ?? ""}`}>{children}</span>;
}

export const Swatch = ({ category }: { category: ColourCategory | Phase }) => (
  <span className="swatch" data-category={category} />
);

/** Labels and values in two columns. Null values are left out. */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }) {
  return (
    <dl className="facts">
      {facts.map(
        ([label, value], index) =>
          value != null && (
            // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and the list is never reordered
            <div key={index}>
              <dt>
                <Terms text={label} />
              </dt>
              <dd>{typeof value === "string" ? escaped(value) : value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
