import {
  type HTMLAttributes,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useId,
  useLayoutEffect,
} from "preact/compat";
import type { Window } from "../../lib/index.ts";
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
  role: "listbox" | "tree" | "grid";
  count: number;
  /** The row that the keyboard moves from. It is scrolled into view when it changes. */
  active: number | null;
  onActivate: (index: number, by: "pointer" | "keyboard") => void;
  renderRow: (index: number, props: RowProps) => ReactNode;
  /** Told which rows are on screen. */
  onRange?: (range: Window) => void;
  /** Runs first; prevent the default to keep a key. */
  onKeyDown?: (event: KeyboardEvent) => void;
  heading?: ReactNode;
  rowHeight?: number;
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

const rowRoles = { listbox: "option", tree: "treeitem", grid: "row" } as const;

/** A list of any length that draws only the rows on screen. It fills the rest of a `.view`. */
export function VirtualList(props: VirtualListProps) {
  const { label, role, count, active, onActivate, onRange, heading, rowHeight: height = rowHeight } = props;
  const id = useId();
  const scroller = useScroller(count, height, heading ? headingHeight : 0);
  const { first, drawn, fitting, reveal } = scroller;
  const measured = fitting > 0;
  useWholeNumbers(scroller.ref);

  useEffect(() => onRange?.({ from: first, count: Math.ceil(fitting) + 1 }), [onRange, first, fitting]);
  useLayoutEffect(() => {
    if (active !== null && measured) reveal(active);
  }, [active, measured, reveal]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget || event.altKey) return;
    props.onKeyDown?.(event);
    const next = rowAfterKey(event.key, active ?? first - 1, count, fitting);
    if (event.defaultPrevented || next === undefined) return;
    event.preventDefault();
    reveal(next);
    onActivate(next, "keyboard");
  };

  const rowProps = (index: number): RowProps => ({
    id: `${id}-${index}`,
    role: rowRoles[role],
    className: "virtual-row",
    style: { height },
    "aria-selected": index === active,
    ...(role === "grid" ? { "aria-rowindex": index + 2 } : { "aria-posinset": index + 1, "aria-setsize": count }),
    onClick: () => onActivate(index, "pointer"),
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
