import { type ReactNode, useEffect, useId, useRef } from "preact/compat";
import { IconButton } from "./controls.tsx";

interface Props {
  title: string;
  onClose: () => void;
  /** Buttons for the bottom row. */
  actions?: ReactNode;
  children: ReactNode;
}

/** Modal for as long as it is mounted. The browser traps the focus and gives it back. */
export function Dialog({ title, onClose, actions, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    ref.current?.showModal();
    ref.current?.querySelector<HTMLElement>(".dialog-body :is(input:not([hidden]), button)")?.focus();
    return () => (opener as HTMLElement | null)?.focus();
  }, []);
  return (
    <dialog ref={ref} className="dialog" aria-labelledby={titleId} onClose={onClose}>
      <div className="dialog-title">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
      <div className="dialog-body">{children}</div>
      {actions && <div className="dialog-actions">{actions}</div>}
    </dialog>
  );
}
