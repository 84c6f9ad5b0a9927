import type { ReactNode } from "preact/compat";

export function Section({ title, actions, children }: { title?: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <div className="inspector-section">
      {title && (
        <div className="inspector-section-title">
          <h3 className="caption spacer">{title}</h3>
          {actions}
        </div>
      )}
      {children}
    </div>
  );
}
