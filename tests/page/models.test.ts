import { expect, test } from "vitest";
import type { TreeNode } from "../../lib/protocol.ts";
import { interpret } from "../../web/inspector/interpretations.ts";
import { Branch, chainAt, placeAt, revealChain, rowOf } from "../../web/structure/tree-model.ts";
import { fitText } from "../../web/ui/fit-text.ts";

const node = (path: string, index: number) => ({ path, index, leaf: false }) as TreeNode;

test("a page among a million has its row without its siblings being known", () => {
  const root = new Branch("");
  root.accept(0, { total: 3, complete: true, fault: null, nodes: [node("a", 0), node("b", 1), node("c", 2)] });
  const chain = [node("b", 1), node("b/999999", 999_999), node("b/999999/header", 0)];
  revealChain(root, chain);

  expect(rowOf(root, chain)).toEqual({ row: 2 + 999_999 + 1, exact: true });
  expect(chainAt(root, 1_000_002)).toEqual(chain);
  expect(placeAt(root, 500)).toMatchObject({ index: 498, level: 2 });
  expect(placeAt(root, root.rows - 1)).toMatchObject({ index: 2, level: 1 });

  revealChain(root, [node("c", 2)]);
  expect(root.rows).toBe(3);
});

test("bytes are read as little-endian numbers without loss", () => {
  const read = (hex: string) => Object.fromEntries(interpret(Buffer.from(hex, "hex")));
  expect(read("ffffffffffffff7f")).toMatchObject({
    int8: "-1, unsigned 255",
    int64: "9223372036854775807",
    double: "NaN",
  });
  expect(read("cdcccc3d")).toMatchObject({ float: "0.1", int64: null });
  expect(read("00000080").float).toBe("-0");
  // The example of Protocol Buffers' documentation.
  expect(read("9601").varint).toBe("150, zigzag 75 (2 B)");
  expect(read("8080").varint).toBeNull();
});

test("a label that does not fit ends in an ellipsis, between whole characters", () => {
  const tenPixelsEach = { measureText: (text: string) => ({ width: [...text].length * 10 }) };
  const shown = (text: string, room: number) => fitText(tenPixelsEach as CanvasRenderingContext2D, text, room);
  expect(shown("order_id", 80)).toBe("order_id");
  expect(shown("order_id", 79)).toBe("order_…");
  expect(shown("the footer", 50)).toBe("the…");
  expect(shown("🙂🙂🙂🙂", 30)).toBe("🙂🙂…");
  expect(shown("items.list.element.price", 240)).toBe("items.list.element.price");
  expect(shown("items.list.element.price", 100)).toBe("…price");
  expect(shown("skips 1.5 KB", 100)).toBe("skips 1.5…");
  expect(shown("order_id", 0)).toBe("…");
});
