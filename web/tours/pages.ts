import { lengthOf, type ParquetFile, readBytes, type TreeNode } from "../../lib/index.ts";
import { editByte } from "../edit/edits.ts";
import type { WorkOptions } from "../state/queries.ts";
import type { ParamChanges } from "../state/url-schema.ts";
import { formatBytes, formatCount, plural } from "../ui/format.ts";
import { code, prose } from "../ui/prose.tsx";
import { firstColumns, nodeAt, type Step, type Task, type Tour } from "./step.ts";

/** The parts of a page's body by their last name, whether it is stored plain or compressed. */
async function partsOf(file: ParquetFile, body: string, options: WorkOptions): Promise<Map<string, TreeNode>> {
  const parts = new Map<string, TreeNode>();
  for (const path of [body, `${body}/decompressed`, `${body}/compressed/decompressed`]) {
    if (!(await nodeAt(file, path, options))) continue;
    const { nodes } = await file.call("children", { path, from: 0, count: 8 }, options);
    for (const node of nodes) parts.set(node.path.slice(path.length + 1), node);
  }
  return parts;
}

function flipTask(column: number, page: string, offset: number, value: number): Task {
  return {
    ask: prose`Damage the page: click the selected byte, press Enter and type two other hex digits. The real file is not changed.`,
    offset,
    perform: (doc) => editByte(doc, offset, value, (byte) => byte ^ 1),
    async outcome({ file, state }, _, options) {
      if (state.edits.overlay.size === 0) return null;
      const { pages } = await file.call("page_table", { row_group: 0, column, from: 0, count: 2 }, options);
      const { crc, fault } = pages.find(({ path }) => path === page) ?? {};
      if (crc === "ok") return null;
      if (crc) return prose`The CRC-32 no longer matches, so a reader that checks it refuses the page.`;
      return fault
        ? prose`This time the page no longer decodes, so the damage is noticed. That was luck.`
        : prose`The page still decodes, so no reader can tell whether a value has changed.`;
    },
  };
}

export const tour: Tour = async (file, options) => {
  const columns = (await firstColumns(file, options)).filter(({ encrypted }) => !encrypted);
  const flat = columns.filter(({ max_repetition_level }) => max_repetition_level === 0);
  const column = flat.find(({ nulls }) => nulls) ?? flat[0] ?? columns[0];
  if (!column) return "This tour needs a column that is not encrypted.";
  const { pages } = await file.call("page_table", { row_group: 0, column: column.index, from: 0, count: 2 }, options);
  const page = pages.find(({ type, fault }) => type.startsWith("DATA") && !fault);
  const chunk = await nodeAt(file, `row_group/0/column/${column.index}`, options);
  if (!page || !chunk) return "This file's first page cannot be read.";
  const parts = await partsOf(file, `${page.path}/body`, options);
  const [levels, values] = [parts.get("definition_levels"), parts.get("values")];
  const view: ParamChanges = { tab: "columns", chunks: column.index, group: 0 };
  const last = { start: page.end - 1, end: page.end };
  const [lastByte = 0] = (await readBytes(file, last, options)).bytes;
  const isList = column.max_repetition_level > 0;
  const count = page.num_values ?? 0;

  const steps: (Step | false | undefined)[] = [
    {
      text: prose`These ${formatBytes(lengthOf(chunk))} are a column chunk: the values of ${code(column.name)} in the first
        row group. A chunk is a run of pages, which the Columns view lists.
        ${pages[0] === page ? "" : "It begins with a dictionary page."}`,
      place: { ...view, node: chunk.path },
    },
    {
      text: prose`Each page begins with a header, in Thrift. This one says that the page has ${plural(count, "value")} and a
        body of ${plural(page.end - page.body_start, "byte")}. The next page begins right after, so without a page index
        a reader finds pages by going from header to header.`,
      place: { ...view, node: `${page.path}/header` },
    },
    levels && {
      text: prose`The body has a definition level for each value. Here ${column.max_definition_level} means that the
        value is present, and less means null${isList ? ", or an empty list" : ""}. That takes ${plural(lengthOf(levels), "byte")} for ${plural(count, "level")},
        of which ${formatCount(page.nulls ?? 0)} ${page.nulls === 1 ? "is" : "are"} less.
        ${isList ? "Before them come repetition levels, which say where each row's list begins." : "A column inside a list would also have repetition levels."}`,
      place: { ...view, node: levels.path },
    },
    values &&
      lengthOf(values) > 0 && {
        text: prose`${levels ? "Then come the values, with no room left for nulls." : "This column cannot be null, so its pages need no definition levels, and the body is just values."}
        They take ${formatBytes(lengthOf(values))} in the encoding ${code(page.encoding ?? "")}.
        ${values.space === "file" ? "" : "The page is compressed, so these bytes were decompressed to be shown."}
        Click any of them to see which row it belongs to.`,
        place: { ...view, node: values.path },
      },
    page.crc !== null && {
      text: prose`The header also has a CRC-32 of the body. Underlay has worked it out again, and it matches.`,
      place: { ...view, node: `${page.path}/header/crc` },
    },
    {
      text: page.crc
        ? prose`The checksum is the only thing that protects the values. This is the last byte that it covers.`
        : prose`A header may have a CRC-32 of the page's body, but this one has none. This is the body's last byte.`,
      place: { ...view, byte: last },
      task: flipTask(column.index, page.path, last.start, lastByte),
    },
  ];
  return steps.filter((step) => typeof step === "object");
};
