import { type RefObject, useEffect, useLayoutEffect } from "preact/compat";
import { useDark } from "../theme/media.ts";
import { shorten } from "./shorten.ts";

const CELL_PADDING = 8;
/** A tree's row has no cells. Its value is the last part of its clipped text. */
const CELLS = '[role="gridcell"], [role="columnheader"], [role="treeitem"] .clip > :last-child';
const ruler = document.createElement("canvas").getContext("2d");

/** What is drawn in place of a cell's text, `left` pixels into the cell. */
interface Replacement {
  text: string;
  left: number;
  width: number;
  font: string;
  colour: string;
}

/** The cell's text, if it is all in one node and has a digit. A `.clip` shortens its text in its own way. */
function textWithDigits(cell: Element): Node | undefined {
  if (!/\d/.test(cell.textContent) || cell.querySelector(".clip")) return;
  const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) if (walker.currentNode.textContent === cell.textContent) return walker.currentNode;
}

function replacementFor(cell: Element, viewLeft: number, viewRight: number, range: Range): Replacement | undefined {
  const node = textWithDigits(cell);
  if (!node?.parentElement || !ruler) return;
  range.selectNodeContents(node);
  const text = range.getBoundingClientRect();
  const box = cell.getBoundingClientRect();
  const cellRight = cell.closest(".clip")?.getBoundingClientRect().right ?? box.right - CELL_PADDING;
  const right = Math.min(cellRight, viewRight);
  const isWhole = text.left >= viewLeft && text.right <= right + 0.01;
  if (isWhole || text.right <= viewLeft || text.left >= right) return;

  const { fontSize, fontFamily, fontWeight, color, textAlign } = getComputedStyle(node.parentElement);
  const startsCell = textAlign === "right" && !cell.querySelector(".icon");
  const left = Math.max(viewLeft, startsCell ? box.left + CELL_PADDING : text.left);
  const font = `${fontWeight} ${fontSize} ${fontFamily}`;
  ruler.font = font;
  // The page's digits are all equally wide, and a canvas cannot be told so.
  const fits = (shown: string) => ruler.measureText(shown.replace(/\d/g, "0")).width * 1.04 <= right - left;
  return { text: shorten(cell.textContent, fits), left: left - box.left, width: right - left, font, colour: color };
}

function show(cell: HTMLElement, replacement: Replacement | undefined): void {
  if (!replacement) {
    if (cell.dataset.shortened !== undefined && cell.title !== cell.textContent) cell.removeAttribute("title");
    delete cell.dataset.shortened;
    return;
  }
  cell.dataset.shortened = replacement.text;
  cell.title = cell.textContent;
  cell.style.setProperty("--shortened-left", `${replacement.left}px`);
  cell.style.setProperty("--shortened-width", `${Math.max(0, replacement.width)}px`);
  cell.style.setProperty("--shortened-font", replacement.font);
  cell.style.setProperty("--shortened-colour", replacement.colour);
}

function shortenCutCells(viewport: HTMLElement): void {
  if (viewport.clientWidth === 0) return;
  const { left } = viewport.getBoundingClientRect();
  // Row headers stay put, and cover the cells that scroll under them.
  const viewLeft = viewport.querySelector('[role="rowheader"]')?.getBoundingClientRect().right ?? left;
  const viewRight = left + viewport.clientWidth;
  const cells = [...viewport.querySelectorAll<HTMLElement>(CELLS)];
  const range = document.createRange();
  // All are measured before any is changed, so that the page is laid out once.
  const replacements = cells.map((cell) => replacementFor(cell, viewLeft, viewRight, range));
  for (const [index, cell] of cells.entries()) show(cell, replacements[index]);
}

/**
 * Keeps a grid or a tree from showing part of a number, whether its column is too narrow or the edge of the viewport cuts it.
 * Such a cell is drawn shortened, and keeps its whole text for the tooltip and for screen readers.
 */
export function useWholeNumbers(ref: RefObject<HTMLElement | null>): void {
  // A replacement copies its cell's colour, so it is made again when the theme changes.
  useDark();
  useLayoutEffect(() => {
    if (ref.current) shortenCutCells(ref.current);
  });
  useEffect(() => {
    const viewport = ref.current;
    if (!viewport) return;
    const update = () => shortenCutCells(viewport);
    const observer = new ResizeObserver(update);
    observer.observe(viewport);
    viewport.addEventListener("scroll", update);
    return () => {
      observer.disconnect();
      viewport.removeEventListener("scroll", update);
    };
  }, [ref]);
}
