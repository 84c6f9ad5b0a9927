import type { KeyboardEvent, ReactNode } from "preact/compat";

interface Props<Id> {
  /** Unique in the page: it joins the strip to its `tabPanelProps`. */
  name: string;
  label: string;
  tabs: { id: Id; title: ReactNode; hint?: string }[];
  current: Id;
  onChange: (id: Id) => void;
}

export const tabId = (name: string, id: string) => `${name}-tab-${id}`;

export const tabPanelProps = (name: string, id: string) => ({
  role: "tabpanel" as const,
  id: `${name}-panel-${id}`,
  "aria-labelledby": tabId(name, id),
});

export function TabStrip<Id extends string>({ name, label, tabs, current, onChange }: Props<Id>) {
  const onKeyDown = (event: KeyboardEvent) => {
    const at = tabs.findIndex((tab) => tab.id === current);
    const targets: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 };
    const target = targets[event.key];
    const next = target === undefined || event.altKey ? undefined : tabs.at(target);
    if (!next) return;
    event.preventDefault();
    onChange(next.id);
    document.getElementById(tabId(name, next.id))?.focus();
  };
  return (
    <div className="tab-strip" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map(({ id, title, hint }) => (
        <button
          key={id}
          id={tabId(name, id)}
          type="button"
          role="tab"
          title={hint}
          aria-selected={id === current}
          aria-controls={id === current ? `${name}-panel-${id}` : undefined}
          tabIndex={id === current ? 0 : -1}
          onClick={() => onChange(id)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}

/** What a view behind a tab is told. */
export interface TabProps {
  /** False while another tab is in front. */
  visible: boolean;
}
