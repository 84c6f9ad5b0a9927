import {
  type HTMLAttributes,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useId,
  useLayoutEffect,
  useState,
} from "preact/compat";
import type { Window } from "../../lib/index.ts";
import type { HistoryMode } from "../state/fragment.ts";
import { useApp } from "../state/store.ts";
import { clamp } from "./numbers.ts";
import { Scrollbar } from "./scrollbar.tsx";
import { useScroller } from "./use-scroller.ts";
import { useWholeNumbers } from "./use-whole-numbers.ts";
import "./virtual.css";

const rowHeight = 22;
const headingHeight = 24;

/** Spread these on the row's element. */
export type RowProps = Omit<HTMLAttributes<HTMLDivElement>, "style"> & { style: { height: number } };

export interface VirtualListProps {
  label: string;
  role: "tree" | "grid";
  count: number;
  /** The row that the keyboard moves from, by default the last one activated. It is scrolled into view when it changes. */
  active?: number | null;
  /** A click is a step in history, and an arrow key is not. */
  onActivate: (index: number, mode: HistoryMode) => void;
  renderRow: (index: number, props: RowProps) => ReactNode;
  /** Told which rows are on screen. */
  onRange?: (range: Window) => void;
  /** Runs first; prevent the default to keep a key. */
  onKeyDown?: (event: KeyboardEvent) => void;
  heading?: ReactNode;
  /** Wider content scrolls sideways. */
  minWidth?: number;
}

/** Where a key moves in a list of `count` rows, or undefined for other keys. */
function rowAfterKey(key: string, row: number, count: number, fitting: number): number | undefined {
  const page = Math.max(1, Math.floor(fitting) - 1);
  const moves: Record<string, number> = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -page,
    PageDown: page,
    Home: -count,
    End: count,
  };
  const move = moves[key];
  return move === undefined || count === 0 ? undefined : clamp(row + move, 0, count - 1);
}

/** A list of any length that draws only the rows on screen. It fills the rest of a `.view`. */
export function VirtualList(props: VirtualListProps) {
  const { label, role, count, onRange, heading } = props;
  const [last, setLast] = useState<number | null>(null);
  const { active = last !== null && last < count ? last : null } = props;
  const activate = (index: number, mode: HistoryMode) => {
    if (props.active === undefined) setLast(index);
    props.onActivate(index, mode);
  };
  const id = useId();
  const scroller = useScroller(count, rowHeight, heading ? headingHeight : 0);
  const { first, drawn, fitting, reveal } = scroller;
  const measured = fitting > 0;
  useWholeNumbers(scroller.ref);

  useEffect(() => onRange?.({ from: first, count: Math.ceil(fitting) + 1 }), [onRange, first, fitting]);
  const reselections = useApp((app) => app.reselections);
  // biome-ignore lint/correctness/useExhaustiveDependencies: selecting a row again brings it back
  useLayoutEffect(() => {
    if (active !== null && measured) reveal(active);
  }, [active, measured, reveal, reselections]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget || event.altKey) return;
    props.onKeyDown?.(event);
    const next = rowAfterKey(event.key, active ?? first - 1, count, fitting);
    if (event.defaultPrevented || next === undefined) return;
    event.preventDefault();
    reveal(next);
    activate(next, "replace");
  };

  const rowProps = (index: number): RowProps => ({
    id: `${id}-${index}`,
    role: role === "grid" ? "row" : "treeitem",
    className: "virtual-row",
    style: { height: rowHeight },
    "aria-selected": index === active,
    ...(role === "grid" ? { "aria-rowindex": index + 2 } : { "aria-posinset": index + 1, "aria-setsize": count }),
    onClick: () => activate(index, "push"),
  });
  const activeIsDrawn = active !== null && active >= first && active < first + drawn;
  const aria: HTMLAttributes<HTMLDivElement> = {
    role,
    tabIndex: 0,
    onKeyDown,
    "aria-label": label,
    "aria-rowcount": role === "grid" ? count + 1 : undefined,
    "aria-activedescendant": activeIsDrawn ? `${id}-${active}` : undefined,
  };

  return (
    <div className="virtual">
      <div ref={scroller.ref} className="virtual-viewport" {...aria}>
        <div className="virtual-content" style={{ minWidth: props.minWidth }}>
          {heading}
          <div style={{ translate: `0 ${-scroller.shift}px` }}>
            {Array.from({ length: drawn }, (_, i) => props.renderRow(first + i, rowProps(first + i)))}
          </div>
        </div>
      </div>
      <Scrollbar scroller={scroller} />
    </div>
  );
}
