import { useEffect, useRef } from "preact/compat";
import type { OpenTable } from "../state/open-table.ts";
import { useApp } from "../state/store.ts";
import type { Params } from "../state/url-schema.ts";
import { TableHeading } from "../table/heading.tsx";
import { Overview } from "../table/overview.tsx";
import { useTableModel } from "../table/use-table-model.ts";
import { Header } from "./header.tsx";

interface Props {
  opened: OpenTable;
  /** It stays in the page while one of its files is shown, so that Back finds it as it was. */
  hidden: boolean;
}

function Screen({ opened, hidden, params }: Props & { params: Params }) {
  const model = useTableModel(opened, params);
  const lastFocused = useRef<HTMLElement | null>(null);
  useEffect(() => {
    if (!hidden) lastFocused.current?.focus({ preventScroll: true });
  }, [hidden]);
  const noteFocus = ({ target }: FocusEvent) => {
    if (target instanceof HTMLElement) lastFocused.current = target;
  };
  return (
    <div className="view" hidden={hidden} onFocusIn={noteFocus}>
      <Header>
        <TableHeading model={model} />
      </Header>
      <Overview model={model} />
    </div>
  );
}

export default function TableScreen(props: Props) {
  const params = useApp((app) => app.overviewParams);
  return params && <Screen {...props} params={params} />;
}
