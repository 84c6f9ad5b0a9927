import type { MouseEvent } from "preact/compat";
import type { ResultOf } from "../../lib/index.ts";
import { plural } from "../ui/format.ts";
import { type Surface, useCanvas } from "../ui/use-canvas.ts";

type Box = ResultOf<"bounding_boxes">["boxes"][number];

const margin = { x: 44, y: 26 };
const shortNumber = (value: number) => String(Number(value.toPrecision(6)));

/** Fits the boxes to the canvas at one scale for both axes. A box that crosses the antimeridian becomes two. */
function project(boxes: Box[], width: number, height: number) {
  const parts = boxes
    .filter((box) => [box.xmin, box.xmax, box.ymin, box.ymax].every(Number.isFinite))
    .flatMap((box) =>
      box.xmin <= box.xmax
        ? [box]
        : [
            { ...box, xmax: 180 },
            { ...box, xmin: -180 },
          ],
    );
  const extreme = (pick: (a: number, b: number) => number, key: "xmin" | "xmax" | "ymin" | "ymax") =>
    parts.reduce((best, box) => pick(best, box[key]), parts[0]?.[key] ?? 0);
  const all = {
    xmin: extreme(Math.min, "xmin"),
    xmax: extreme(Math.max, "xmax"),
    ymin: extreme(Math.min, "ymin"),
    ymax: extreme(Math.max, "ymax"),
  };
  const unitsPerPixel =
    Math.max((all.xmax - all.xmin) / (width - 2 * margin.x), (all.ymax - all.ymin) / (height - 2 * margin.y)) || 1;
  const place = ({ xmin, xmax, ymin, ymax }: typeof all) => ({
    left: width / 2 + (xmin - (all.xmin + all.xmax) / 2) / unitsPerPixel,
    top: height / 2 - (ymax - (all.ymin + all.ymax) / 2) / unitsPerPixel,
    wide: Math.max(3, (xmax - xmin) / unitsPerPixel),
    tall: Math.max(3, (ymax - ymin) / unitsPerPixel),
  });
  return { all, frame: place(all), placed: parts.map((box) => ({ box, ...place(box) })) };
}

function drawBoxes({ context, width, height, palette }: Surface, boxes: Box[], current: number | null): void {
  const { all, frame, placed } = project(boxes, width, height);
  context.strokeStyle = palette.line;
  context.strokeRect(frame.left - 4, frame.top - 4, frame.wide + 8, frame.tall + 8);
  context.fillStyle = context.strokeStyle = palette.category.data;
  for (const { left, top, wide, tall } of placed) {
    // However many boxes overlap, they add up to a light tint.
    context.globalAlpha = Math.min(0.12, 0.4 / placed.length);
    context.fillRect(left, top, wide, tall);
    context.globalAlpha = 1;
    context.strokeRect(left, top, wide, tall);
  }
  context.fillStyle = context.strokeStyle = palette.text;
  context.lineWidth = 2;
  for (const { left, top, wide, tall } of placed.filter(({ box }) => box.row_group === current)) {
    context.strokeRect(left, top, wide, tall);
  }
  if (placed.some(({ box }) => box.row_group === current)) {
    context.strokeRect(9, 7, 10, 8);
    context.fillText(`row group ${current}`, 25, 11.5);
  }
  context.fillStyle = palette.muted;
  // Each corner's label is kept inside the canvas, whose edge would cut off a sign or a digit.
  const [low, high] = [
    `${shortNumber(all.xmin)}, ${shortNumber(all.ymin)}`,
    `${shortNumber(all.xmax)}, ${shortNumber(all.ymax)}`,
  ];
  const widthOf = (text: string) => context.measureText(text).width;
  context.fillText(low, Math.max(2, frame.left + 40 - widthOf(low)), frame.top + frame.tall + 13);
  context.fillText(high, Math.min(frame.left + frame.wide - 40, width - widthOf(high) - 2), frame.top - 12);
}

interface Props {
  crs: string;
  boxes: Box[];
  current: number | null;
  onChoose: (box: Box) => void;
}

/** Where each row group's geometries lie, by the footer's statistics. */
export function BoundingBoxes({ crs, boxes, current, onChoose }: Props) {
  const { ref, width, height } = useCanvas((surface) => boxes.length > 0 && drawBoxes(surface, boxes, current));
  const onClick = ({ offsetX: x, offsetY: y }: MouseEvent) => {
    const [smallest] = project(boxes, width, height)
      .placed.filter(({ left, top, wide, tall }) => x >= left && x <= left + wide && y >= top && y <= top + tall)
      .sort((a, b) => a.wide * a.tall - b.wide * b.tall);
    if (smallest) onChoose(smallest.box);
  };
  const summary =
    boxes.length > 0 ? plural(boxes.length, "bounding box", "bounding boxes") : "No bounding boxes were written";
  return (
    <div className="view">
      <div className="toolbar columns-crs">
        <h3>{summary}</h3>
        <span className="muted clip" title={crs}>
          CRS {crs}
        </span>
      </div>
      <canvas ref={ref} className="columns-plot" role="img" aria-label={`A plot of ${summary}`} onClick={onClick} />
    </div>
  );
}
