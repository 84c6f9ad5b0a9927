import { failure, faultOf, formatCount, type ParquetFile, plural, readBytes } from "../../lib/index.ts";
import type { Document } from "./document.ts";
import { type Focus, NO_FOCUS, type Selection, type SpaceSpan, spanOf } from "./selection.ts";

/** Of a long list, only the first entries are marked and explained. */
const entriesLocated = 100;

/** A link may name bytes that the file does not have. Those that it has stay selected. */
async function requireInSpace(file: ParquetFile, focus: Focus, signal?: AbortSignal): Promise<void> {
  const span = spanOf(focus.selection);
  if (!span) return;
  const { space, start, end } = span;
  const { size } = space === "file" ? file.source : await readBytes(file, { space, start: 0, end: 0 }, { signal });
  if (end <= size) return;
  const whole = `${space === "file" ? "The file" : "This part"} has ${plural(size, "byte")}`;
  const past = failure("misuse", "past-end", `${whole}, so it has none at ${formatCount(Math.max(start, size))}.`);
  if (start >= size) throw past;
  focus.fault = past.fault;
  focus.span = { space, start, end: size };
  focus.places = space === "file" ? [focus.span] : [];
}

const isWhole = ({ space, start, end }: SpaceSpan, part: SpaceSpan) =>
  end - start > 1 && part.space === space && part.start === start && part.end === end;

/** Fills `focus` step by step, so that what was learnt before a fault is kept. */
async function resolve(file: ParquetFile, selection: Selection, focus: Focus, signal?: AbortSignal): Promise<void> {
  const options = { signal };
  let target: { path: string } | { offset: number; space: string } | undefined;
  switch (selection.kind) {
    case "bytes":
      target = { offset: selection.start, space: selection.space };
      break;
    case "node":
      target = { path: selection.path };
      break;
    case "cell": {
      const { row, field } = selection;
      focus.cell = await file.call("locate_cell", { row, field, limit: entriesLocated }, options);
      const { spans } = focus.cell;
      const first = (role: string) => spans.find((span) => span.role === role && span.column === spans[0]?.column);
      const main = first("dictionary_index") ?? first("value") ?? spans.at(-1);
      focus.places = spans.map((span) => span.stored);
      focus.span = main;
      // An index of no bits has no byte to be found by.
      target = main && (main.end > main.start ? { offset: main.start, space: main.space } : { path: main.path });
      break;
    }
    case "row":
      focus.places = (await file.call("row_places", { row: selection.row }, options)).spans;
      break;
    case "column": {
      const window = { from: selection.column, count: 1 };
      focus.column = (await file.call("columns", window, options)).columns[0];
      if (!focus.column) throw failure("misuse", "no-column", `The file has no column ${selection.column}.`);
      focus.places = (await file.call("column_places", window, options)).spans;
      target = { path: focus.column.node };
    }
  }
  await requireInSpace(file, focus, signal);
  if (!target) return;
  const { nodes } = await file.call("reveal", target, options);
  // Bytes that make up a whole part, as a request's often do, mean that part and not its first field.
  const whole = selection.kind === "bytes" ? nodes.findLastIndex((node) => isWhole(selection, node)) : -1;
  focus.nodes = whole < 0 ? nodes : nodes.slice(0, whole + 1);
  const node = focus.nodes.at(-1);
  if (!node) return;
  if ("path" in target && target.path !== node.path) {
    focus.fault = failure("misuse", "no-node", `The file has no part ${target.path}; this is the nearest.`).fault;
  }
  focus.span ??= node;
  const stored = focus.span.space === "file" ? focus.span : focus.nodes.findLast(({ space }) => space === "file");
  if (focus.places.length === 0 && stored) focus.places = [stored];
  const selected = focus.span.space === node.space ? { start: focus.span.start, end: focus.span.end } : {};
  focus.explanation = await file.call("explain", { path: node.path, ...selected }, options);
}

async function focusOf(file: ParquetFile, selection: Selection, signal?: AbortSignal): Promise<Focus> {
  const span = spanOf(selection);
  const focus: Focus = { ...NO_FOCUS, selection, span, places: span?.space === "file" ? [span] : [] };
  await resolve(file, selection, focus, signal).catch((error) => (focus.fault = faultOf(error)));
  return focus;
}

/** For a key that acts on what is selected now. The document's own focus may still describe the selection before. */
export async function currentFocus({ file, state: { selection, focus } }: Document): Promise<Focus> {
  return selection && selection !== focus.selection ? focusOf(file, selection) : focus;
}

/** Keeps a document's focus in step with its selection, until the function that it returns is called. */
export function followSelection(doc: Document): () => void {
  let resolving = new AbortController();
  const follow = async () => {
    resolving.abort();
    resolving = new AbortController();
    const { signal } = resolving;
    const { selection } = doc.state;
    const focus = selection ? await focusOf(doc.file, selection, signal) : NO_FOCUS;
    if (!signal.aborted) doc.update({ focus });
  };
  void follow();
  const stops = [doc.watch("selection", follow), doc.watch("revision", follow), () => resolving.abort()];
  return () => stops.forEach((stop) => void stop());
}
