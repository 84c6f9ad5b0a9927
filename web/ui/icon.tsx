import { memo } from "preact/compat";

/** Strokes on a 16 by 16 grid. */
const paths = {
  left: "M10 3.5 5.5 8l4.5 4.5",
  right: "M6 3.5 10.5 8 6 12.5",
  down: "M3.5 6 8 10.5 12.5 6",
  collapse: "m5 2.5 3 3 3-3M5 13.5l3-3 3 3",
  close: "m4 4 8 8M12 4l-8 8",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  check: "m3 8.5 3.5 3.5L13 4.5",
  fit: "M2 4v8M14 4v8M4.5 8h7M6.5 6l-2 2 2 2M9.5 6l2 2-2 2",
  target: "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M12.5 8a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0",
  maximise: "M9.5 2.5h4v4M13.5 2.5l-4 4M6.5 13.5h-4v-4M2.5 13.5l4-4",
  restore: "M13.5 6.5h-4v-4M9.5 6.5l4-4M2.5 9.5h4v4M6.5 9.5l-4 4",
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  edit: "m2.5 13.5.750-3.25 7.75-7.75L13.5 5l-7.75 7.75zM9.5 4 12 6.5",
  undo: "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "m10.5 3 3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  save: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
  open: "M2 3.5h4l1.5 2H14v7.5H2z",
  play: "M5 3v10l8-5z",
  key: "M8.5 10.5a3 3 0 1 1-6 0 3 3 0 0 1 6 0M7.75 8.25 13 3M11 5l2 2",
  help: "M14.5 8a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M6.2 6.4a1.85 1.85 0 1 1 2.6 1.7c-.5.25-.8.6-.8 1.1M8 11.4v.1",
  note: "M14.5 8a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M8 7.5V11M8 5v.1",
  error: "M14.5 8a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4",
  warning: "M8 2 1.5 13.5h13zM8 6.5v3M8 11.5v.1",
  link: "M2.5 8h10M9 4.5 12.5 8 9 11.5",
};

export type IconName = keyof typeof paths;

export const Icon = memo(({ name }: { name: IconName }) => (
  <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={paths[name]} />
  </svg>
));
