import { type ReactNode, useEffect, useId, useRef } from "preact/compat";
import { IconButton } from "./controls.tsx";

interface Props {
  title: string;
  onClose: () => void;
  /** Buttons for the bottom row. */
  actions?: ReactNode;
  /** Takes a file that is dropped on it. Without this a drop does nothing, since the open file is the dialog's subject. */
  onFile?: (file: File) => void;
  wide?: boolean;
  children: ReactNode;
}

/** Modal for as long as it is mounted. The browser traps the focus and gives it back. */
export function Dialog({ title, onClose, actions, onFile, wide, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    ref.current?.showModal();
    ref.current?.querySelector<HTMLElement>(".dialog-body :is(input:not([hidden]), button)")?.focus();
    return () => (opener as HTMLElement | null)?.focus();
  }, []);
  const onDrop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    onFile?.(file);
  };
  return (
    <dialog
      ref={ref}
      className={wide ? "dialog wide" : "dialog"}
      aria-labelledby={titleId}
      onClose={onClose}
      onDragOver={(event) => event.preventDefault()}
      onDrop={onDrop}
    >
      <div className="dialog-title">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
      <div className="dialog-body">{children}</div>
      {actions && <div className="dialog-actions">{actions}</div>}
    </dialog>
  );
}
