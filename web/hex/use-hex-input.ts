import { type KeyboardEvent, type MouseEvent, type PointerEvent, useRef } from "preact/compat";
import { editByte } from "../edit/edits.ts";
import { useDocument } from "../state/document.ts";
import { type HistoryMode, writeAddress } from "../state/fragment.ts";
import { clamp } from "../ui/numbers.ts";
import type { Scroller } from "../ui/use-scroller.ts";
import { rowHeight } from "./hex-row.tsx";
import { byteAt, type Layers } from "./runs.ts";

interface Grid {
  space: string;
  size: number;
  perRow: number;
  scroller: Scroller;
  layers: Layers;
  editing: boolean;
}

/** The byte under a pointer, or the nearest one on screen, by its digits or by its character. */
function byteUnder({ currentTarget, clientX, clientY }: MouseEvent, perRow: number): number | undefined {
  const rows = currentTarget.querySelectorAll<HTMLElement>(".hex-row");
  const top = rows[0]?.getBoundingClientRect().top ?? 0;
  const row = rows[clamp(Math.floor((clientY - top) / rowHeight), 0, rows.length - 1)];
  const [label, text] = [row?.firstElementChild, row?.lastElementChild].map((part) => part?.getBoundingClientRect());
  if (!row || !label || !text) return;
  const character = text.width / perRow;
  const column = clientX >= text.left ? (clientX - text.left) / character : (clientX - label.right) / (3 * character);
  return Number(row.dataset.start) + clamp(Math.floor(column), 0, perRow - 1);
}

/** Selecting by pointer and keyboard, and typing over bytes. `cursor` is the moving end of the selection. */
export function useHexInput({ space, size, perRow, scroller, layers, editing }: Grid) {
  const doc = useDocument();
  const ends = useRef({ anchor: 0, head: 0 });
  const dragging = useRef(false);
  const touched = useRef(false);
  /** The byte whose first digit has just been typed. */
  const halfTyped = useRef<number | null>(null);

  const shown = layers.picked ?? layers.lit;
  const { anchor, head } = ends.current;
  const ownSelection =
    layers.picked?.start === Math.min(anchor, head) && layers.picked.end === Math.max(anchor, head) + 1;
  const cursor = ownSelection ? head : (shown?.start ?? scroller.first * perRow);

  const moveTo = (offset: number, extend: boolean, mode: HistoryMode) => {
    const to = clamp(offset, 0, size - 1);
    const from = extend ? (ownSelection || dragging.current ? ends.current.anchor : cursor) : to;
    ends.current = { anchor: from, head: to };
    halfTyped.current = null;
    doc.selectBytes({ start: Math.min(from, to), end: Math.max(from, to) + 1 }, space, mode);
    if (!dragging.current) scroller.reveal(Math.floor(to / perRow));
  };

  const typeDigit = (digit: number) => {
    const value = byteAt(layers, cursor);
    if (value === undefined) return;
    const second = halfTyped.current === cursor;
    editByte(doc, cursor, value, (old) => (second ? (old & 0xf0) | digit : (digit << 4) | (old & 0x0f)), second);
    moveTo(second ? cursor + 1 : cursor, false, "replace");
    halfTyped.current = second ? null : cursor;
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const whole = event.ctrlKey || event.metaKey;
    const page = Math.max(1, Math.floor(scroller.fitting) - 1) * perRow;
    const rowStart = cursor - (cursor % perRow);
    const targets: Record<string, number> = {
      ArrowLeft: cursor - 1,
      ArrowRight: cursor + 1,
      ArrowUp: cursor - perRow,
      ArrowDown: cursor + perRow,
      PageUp: cursor - page,
      PageDown: cursor + page,
      Home: whole ? 0 : rowStart,
      End: whole ? size : rowStart + perRow - 1,
    };
    const target = targets[event.key];
    if (event.altKey || size === 0) return;
    if (target !== undefined) moveTo(target, event.shiftKey, "replace");
    else if (editing && !whole && /^[0-9a-f]$/i.test(event.key)) typeDigit(Number.parseInt(event.key, 16));
    else return;
    event.preventDefault();
  };

  const onPointerDown = (event: PointerEvent) => {
    const offset = byteUnder(event, perRow);
    touched.current = event.pointerType === "touch";
    if (offset === undefined || event.button !== 0 || touched.current) return;
    moveTo(offset, event.shiftKey, "press");
    dragging.current = true;
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const onPointerMove = (event: PointerEvent) => {
    if (!dragging.current) return;
    const { top, bottom } = event.currentTarget.getBoundingClientRect();
    const beyond = Math.sign(event.clientY - clamp(event.clientY, top, bottom));
    if (beyond !== 0) scroller.scrollTo(scroller.top + beyond);
    const offset = byteUnder(event, perRow);
    if (offset !== undefined && offset !== ends.current.head) moveTo(offset, true, "replace");
  };
  // A finger selects on a tap only, since it may be about to scroll.
  const onClick = (event: MouseEvent) => {
    const offset = touched.current ? byteUnder(event, perRow) : undefined;
    if (offset !== undefined) moveTo(offset, false, "push");
  };
  const onLostPointerCapture = () => {
    dragging.current = false;
    writeAddress();
  };

  return { cursor, handlers: { onKeyDown, onPointerDown, onPointerMove, onClick, onLostPointerCapture } };
}
