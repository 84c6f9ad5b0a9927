import type { ColourCategory, ColumnSizes, FieldSizes, PartCode, SizePart, Sizes } from "../../lib/index.ts";
import { insideOf, nestColumns } from "../../lib/index.ts";
import type { Selection } from "../state/selection.ts";
import { escaped } from "../ui/format.ts";

export const partCategories: Record<PartCode, ColourCategory> = {
  dictionary: "dictionary",
  data_pages: "data",
  page_headers: "header",
  levels: "levels",
  values: "data",
  levels_and_values: "data",
  page_index: "index",
  bloom_filter: "bloom",
  metadata_copy: "footer",
  footer: "footer",
  key_value_metadata: "footer",
  magic: "frame",
  encrypted: "encrypted",
  damaged: "damaged",
  unclaimed: "unclaimed",
};

/** The file, a nested field, a column, the file's own bytes, a part, or what a compressed part expands to. */
export interface SizeNode {
  /** Stays the same when the pages are split. */
  id: string;
  name: string;
  parent: SizeNode | null;
  children: SizeNode[];
  /** Null inside a compressed body, whose halves have no stored size. */
  stored: number | null;
  uncompressed: number | null;
  values: number;
  category: ColourCategory | null;
  column: ColumnSizes | null;
  /** The node of its first bytes. */
  path: string | null;
}

function adopt(parent: SizeNode, key: string | number, fields: Partial<SizeNode>): SizeNode {
  const child = { ...parent, id: `${parent.id}/${key}`, parent, children: [], ...fields };
  child.name = escaped(child.name);
  parent.children.push(child);
  return child;
}

function adoptParts(owner: SizeNode, parts: SizePart[]): void {
  for (const part of parts) {
    const { label: name, bytes: stored, uncompressed_bytes: uncompressed, path } = part;
    const node = adopt(owner, part.part, { name, stored, uncompressed, path, category: partCategories[part.part] });
    for (const [label, bytes] of insideOf(part)) {
      const half = {
        name: `${label}, uncompressed`,
        stored: null,
        uncompressed: bytes,
        category: partCategories[label],
      };
      adopt(node, label, half);
    }
  }
}

function wholeFile(size: number): SizeNode {
  const blank = { uncompressed: null, values: 0, category: null, column: null, path: null };
  return { id: "", name: "Whole file", parent: null, children: [], stored: size, ...blank };
}

/** The parts, and in each the columns that have it. */
export function treeByPart({ size, columns, file }: Sizes): SizeNode {
  const root = wholeFile(size);
  const add = (column: ColumnSizes | null, { part, label, bytes, uncompressed_bytes, path }: SizePart) => {
    const group =
      root.children.find(({ name }) => name === label) ??
      adopt(root, part, { name: label, stored: 0, uncompressed: 0 });
    const known = group.uncompressed !== null && uncompressed_bytes !== null;
    group.stored = (group.stored ?? 0) + bytes;
    group.uncompressed = known ? (group.uncompressed ?? 0) + uncompressed_bytes : null;
    const owner = { name: column?.name ?? "the file itself", values: column?.num_values ?? 0, column };
    const figures = { stored: bytes, uncompressed: uncompressed_bytes };
    adopt(group, column?.index ?? "file", { ...owner, ...figures, path, category: partCategories[part] });
  };
  for (const column of columns) for (const part of column.parts) add(column, part);
  for (const part of file) add(null, part);
  return root;
}

/** An id does not depend on the fields above it, so a link to a column needs only the column's index. */
function adoptMembers(owner: SizeNode, members: FieldSizes["members"]): void {
  for (const member of members) {
    const { name, bytes: stored, uncompressed_bytes: uncompressed } = member;
    if ("members" in member) {
      const id = `/field-${encodeURIComponent(name)}`;
      adoptMembers(adopt(owner, "", { id, name, stored, uncompressed }), member.members);
    } else {
      const own = { id: `/${member.index}`, values: member.num_values, column: member };
      adoptParts(adopt(owner, "", { name, stored, uncompressed, ...own }), member.parts);
    }
  }
}

/** The nested fields and the columns, and in each column its parts. */
export function treeByColumn({ size, columns, file }: Sizes): SizeNode {
  const root = wholeFile(size);
  adoptMembers(root, nestColumns(columns));
  const stored = file.reduce((sum, { bytes }) => sum + bytes, 0);
  adoptParts(adopt(root, "file", { name: "the file itself", stored, uncompressed: stored }), file);
  return root;
}

/** A node's children, each nested field followed by its own. */
export const membersOf = (node: SizeNode): SizeNode[] =>
  node.children.flatMap((child) => (child.id.startsWith("/field-") ? [child, ...membersOf(child)] : [child]));

/** The node with this id, or else its nearest ancestor. */
export function findNode(root: SizeNode, id: string): SizeNode {
  const child = membersOf(root).find((node) => `${id}/`.startsWith(`${node.id}/`));
  return child ? findNode(child, id) : root;
}

export const ancestry = (node: SizeNode): SizeNode[] => (node.parent ? [...ancestry(node.parent), node] : [node]);

export function selectionOf({ path, column }: SizeNode): Selection | null {
  if (path !== null) return { kind: "node", path };
  return column && { kind: "column", column: column.index };
}
