// biome-ignore-all lint/a11y/useSemanticElements: a virtual grid cannot be a table element

import { type CSSProperties, useEffectEvent, useId, useLayoutEffect, useRef, useState } from "preact/compat";
import { useFocus } from "../state/document.ts";
import { useApp } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { FaultNotice } from "../ui/feedback.tsx";
import { Scrollbar } from "../ui/scrollbar.tsx";
import { holds } from "../ui/span-search.ts";
import { useScroller } from "../ui/use-scroller.ts";
import { useSize } from "../ui/use-size.ts";
import { HexRow, rowHeight } from "./hex-row.tsx";
import { useHexInput } from "./use-hex-input.ts";
import { useLayers } from "./use-layers.ts";

// In pixels, as in hex.css.
const characterWidth = 7.55;
/** Rows keep their places within a block of this many, so that scrolling moves one box and lays out only new rows. */
const rowsInStretch = 4096;

interface Props {
  label: string;
  space: string;
  size: number;
  /** What to show while nothing is selected. */
  home: number;
  editing: boolean;
}

export function HexGrid({ label, space, size, home, editing }: Props) {
  const id = useId();
  const frame = useRef<HTMLDivElement>(null);
  const { width } = useSize(frame);
  const digits = "0x".length + Math.max(4, size.toString(16).length);
  const perRow = [32, 16].find((count) => (count * 4 + digits + 5.5) * characterWidth <= width) ?? 8;
  const scroller = useScroller(Math.ceil(size / perRow), rowHeight);
  const { first, drawn } = scroller;

  // Nothing is read until the first position is known, so that a remote file is not asked for its start in vain.
  const [placedPerRow, setPlacedPerRow] = useState<number | null>(null);
  const visible = placedPerRow === perRow ? { from: first * perRow, count: drawn * perRow } : null;
  const { layers, fault, reload } = useLayers(space, size, visible);
  const { cursor, handlers } = useHexInput({ space, size, perRow, scroller, layers, editing });

  const focused = useFocus((focus) => focus.span);
  const target = layers.picked ?? (focused?.space === space ? focused : layers.lit);
  const place = useEffectEvent(() => {
    const start = target ? (layers.picked ? cursor : target.start) : home;
    if (target || placedPerRow !== perRow) scroller.reveal(Math.floor(start / perRow));
    setPlacedPerRow(perRow);
  });
  const measured = scroller.fitting > 0 && width > 0;
  const reselections = useApp((app) => app.reselections);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these are the changes that call for scrolling
  useLayoutEffect(() => void (measured && place()), [measured, perRow, target?.start, target?.end, reselections]);

  const origin = first - (first % rowsInStretch);
  const rows = Array.from({ length: visible ? drawn : 0 }, (_, i) => {
    const start = (first + i) * perRow;
    const span = { start, end: Math.min(size, start + perRow) };
    const row = { ...span, index: first + i, top: (first + i - origin) * rowHeight, digits, layers };
    return <HexRow key={start} {...row} cursorId={id} cursor={holds(span, cursor) ? cursor : null} />;
  });
  const cursorIsDrawn = visible && cursor >= visible.from && cursor < Math.min(size, visible.from + visible.count);

  return (
    <>
      {fault && (
        <FaultNotice fault={fault} actions={fault.code !== "changed" && <Button onClick={reload}>Try again</Button>} />
      )}
      <div ref={frame} className="virtual">
        <div
          ref={scroller.ref}
          role="grid"
          tabIndex={0}
          aria-label={label}
          aria-rowcount={scroller.count}
          aria-activedescendant={cursorIsDrawn ? id : undefined}
          className={editing ? "virtual-viewport hex editing" : "virtual-viewport hex"}
          style={{ "--per-row": perRow, "--digits": digits } as CSSProperties}
          {...handlers}
        >
          <div style={{ translate: `0 ${(origin - first) * rowHeight - scroller.shift}px` }}>{rows}</div>
        </div>
        <Scrollbar scroller={scroller} />
      </div>
    </>
  );
}
