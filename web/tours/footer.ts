import { lengthOf, readBytes } from "../../lib/index.ts";
import { editByte } from "../edit/edits.ts";
import { spacedHex } from "../hex/copy-bytes.ts";
import { formatCount, formatPercent, plural } from "../ui/format.ts";
import { code, prose } from "../ui/prose.tsx";
import { nodeAt, type Step, type Tour } from "./step.ts";

const OFFSET = "footer/row_groups/0/columns/0/meta_data/data_page_offset";

export const tour: Tour = async (file, options) => {
  const { size, footer, columns, row_groups } = file.overview;
  if (!footer) return "This file has no footer to find.";
  const { bytes } = await readBytes(file, { start: footer.end, end: size }, options);
  const magic = new TextDecoder().decode(bytes.subarray(4));
  const length = lengthOf(footer);
  const [offset, chunk] = await Promise.all(
    [OFFSET, "row_group/0/column/0"].map((path) => nodeAt(file, path, options)),
  );
  const at = (node: string) => ({ tab: "columns", node }) as const;

  const steps: Step[] = [
    {
      text: prose`A Parquet file is read from its end. The last four of this file's ${plural(size, "byte")} are lit up. They spell ${code(magic)}, the magic, by which a reader knows that it has a Parquet file that was written
        to the end.`,
      place: at("closing_magic"),
    },
    {
      text: prose`The four bytes before the magic, ${code(spacedHex(bytes.subarray(0, 4)))}, are a number with its lowest
        byte first: ${formatCount(length)}. That is the length of the footer, which ends here and so begins at byte
        ${formatCount(footer.start)}.`,
      place: at("footer_length"),
    },
    {
      text: prose`This is the footer, ${formatPercent(length, size)} of this file. It is written last, since only then does
        the writer know where everything is. It is in Thrift, and the Structure tree lists its fields.`,
      place: at("footer"),
    },
    {
      text: prose`One field is the schema, which names ${plural(columns, "column")}. Another lists
        ${plural(row_groups, "row group")}, with the size and statistics of each column chunk. The Columns view comes from
        those two fields alone.`,
      place: at("footer/schema"),
    },
  ];
  if (offset && chunk) {
    steps.push(
      {
        text: prose`The footer also says where each column chunk is. This field puts the first one's first data page at
          byte ${formatCount(Number(offset.value))}. The inspector works that out bit by bit.`,
        place: at(OFFSET),
      },
      {
        text: prose`Here is that column chunk, in ${plural(lengthOf(chunk), "byte")}. ${chunk.start < Number(offset.value) ? `It begins earlier, at byte ${formatCount(chunk.start)}, with a dictionary page.` : ""}
          The reader has reached it in three steps, and has needed no other part of the file.`,
        place: at(chunk.path),
      },
    );
  }
  steps.push({
    text: prose`All of this hangs on the last eight bytes, which is why an upload that is cut short cannot be opened.`,
    place: { tab: "findings", byte: { start: size - 1, end: size } },
    task: {
      ask: prose`Break the magic: click the last byte, press Enter and type ${code("00")}. The real file is not changed.`,
      offset: size - 1,
      perform: (doc) => editByte(doc, size - 1, bytes.at(-1) ?? 0, () => 0),
      outcome: async ({ overview }) =>
        overview.fault &&
        prose`A reader now finds no footer, though every page is intact. The edit is undone when you move on.`,
    },
  });
  return steps;
};
