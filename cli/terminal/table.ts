import stringWidth from "string-width";
import { EMPTY, type Measured, measure, painted, wrapCell } from "./cells.ts";
import { print, write } from "./output.ts";
import { fittedWidths, GAP, type Layout, layOut, type TableColumn } from "./table-layout.ts";
import { paint, roomIn, type Style } from "./text.ts";

export type { TableColumn };

/** The table makes every cell safe. */
export type TableCell = string | { text: string; style: Style };

export interface TableOptions {
  /** Where the terminal cannot hold the columns side by side, print each row as a block with a line a column. */
  orRecords?: boolean;
}

/** Rows held back to measure the columns. A later, wider cell widens its column from there on. */
const SAMPLE_ROWS = 1000;
/** Fewer rows are held of a table with very many columns. */
const SAMPLE_CELLS = 50_000;
/** After this, a terminal gets rows as they are found. */
const LONGEST_WAIT_MILLISECONDS = 1000;
/** One longer cell overflows rather than push every row's later columns off the screen. */
const WIDEST_COLUMN = 100;

const spaces = (count: number) => " ".repeat(Math.max(0, count));

/** Aligned text that streams in constant memory, and fits a terminal's width. Call `end` last. */
class Table {
  hasRows = false;
  readonly #columns: TableColumn[];
  readonly #options: TableOptions;
  readonly #began = performance.now();
  readonly #room = roomIn(process.stdout);
  readonly #titles: Measured[];
  readonly #widths: number[];
  #waiting: Measured[][] = [];
  /** Settled by the first rows, so that no column comes or goes below its heading. */
  #layout: Layout | undefined;

  /** With no titles there is no heading line. */
  constructor(columns: TableColumn[], options: TableOptions) {
    this.#columns = columns;
    this.#options = options;
    this.#titles = columns.map(({ title }) => measure(title, "bold"));
    this.#widths = this.#titles.map(({ width }) => Math.min(width, WIDEST_COLUMN));
  }

  async add(rows: TableCell[][]): Promise<void> {
    this.hasRows ||= rows.length > 0;
    for (const row of rows) this.#waiting.push(row.map((cell, column) => this.#measure(cell, column)));
    const watched = process.stdout.isTTY && performance.now() - this.#began > LONGEST_WAIT_MILLISECONDS;
    const enough = watched ? 1 : Math.min(SAMPLE_ROWS, SAMPLE_CELLS / this.#columns.length);
    if (this.#waiting.length >= enough) await this.#flush();
  }

  async end(): Promise<void> {
    const { grid, trailing } = await this.#flush();
    const shown = new Set([...grid, ...trailing]);
    const dropped = this.#columns.filter(({ title }, index) => title && !shown.has(index));
    if (dropped.length === 0) return;
    await print(
      paint("dim", `A wider terminal, or a pipe, also gets: ${dropped.map(({ title }) => title).join(", ")}.`),
    );
  }

  #measure(cell: TableCell, column: number): Measured {
    const measured =
      typeof cell === "string" ? measure(cell, this.#columns[column]?.style) : measure(cell.text, cell.style);
    const wraps = this.#columns[column]?.narrow === "wrap" && this.#room < Infinity;
    const width = wraps ? measured.width : Math.min(measured.width, WIDEST_COLUMN, Math.floor(this.#room / 2));
    this.#widths[column] = Math.max(this.#widths[column] ?? 0, width);
    return measured;
  }

  async #flush(): Promise<Layout> {
    const heading = !this.#layout && this.#titles.some(({ text }) => text) ? [this.#titles] : [];
    this.#layout ??= layOut(this.#columns, this.#widths, this.#room);
    const layout = this.#layout;
    const rows = this.#waiting.splice(0);
    const widths = fittedWidths(this.#columns, this.#widths, layout, this.#room);
    const lines =
      this.#options.orRecords && !layout.fits
        ? rows.flatMap((row) => this.#recordLines(row))
        : [...heading, ...rows].flatMap((row) => this.#rowLines(row, layout, widths));
    await write(lines.map((line) => `${line}\n`).join(""));
    return layout;
  }

  #rowLines(row: Measured[], { grid, trailing }: Layout, widths: number[]): string[] {
    const cells = grid.map((column) => {
      const cell = row[column] ?? EMPTY;
      const width = widths[column] ?? 0;
      const wraps = cell.width > width && this.#columns[column]?.narrow === "wrap" && this.#room < Infinity;
      const parts = wraps ? wrapCell(cell, width) : [cell];
      return { parts, width, right: this.#columns[column]?.align === "right" };
    });
    const lines: string[] = [];
    for (let line = 0; cells.some(({ parts }) => line < parts.length); line++) {
      const texts = cells.map(({ parts, width, right }) => {
        const part = parts[line] ?? EMPTY;
        return right ? spaces(width - part.width) + painted(part) : painted(part) + spaces(width - part.width);
      });
      lines.push(texts.join(spaces(GAP)).trimEnd());
    }
    for (const cell of trailing.map((column) => row[column] ?? EMPTY).filter(({ text }) => text)) {
      const free = this.#room - stringWidth(lines.at(-1) ?? "") - cell.width;
      lines.push((free >= GAP ? lines.pop() + spaces(free) : spaces(this.#room - cell.width)) + painted(cell));
    }
    return lines;
  }

  #recordLines(row: Measured[]): string[] {
    const widest = this.#titles.reduce((most, { width }) => Math.max(most, width), 0);
    const margin = Math.min(widest, Math.floor(this.#room / 2));
    const lines = this.#titles.map(
      (title, column) => painted(title) + spaces(margin - title.width) + spaces(GAP) + painted(row[column] ?? EMPTY),
    );
    return [...lines, ""];
  }
}

/** Ends the table also when `fill` fails, so that what could be read is still printed. Tells whether it had rows. */
export async function streamTable(
  columns: TableColumn[],
  fill: (add: Table["add"]) => Promise<unknown>,
  options: TableOptions = {},
): Promise<boolean> {
  const table = new Table(columns, options);
  await fill((rows) => table.add(rows)).catch(async (error: unknown) => {
    if (table.hasRows) await table.end();
    throw error;
  });
  await table.end();
  return table.hasRows;
}

export async function printTable(columns: TableColumn[], rows: TableCell[][]): Promise<void> {
  await streamTable(columns, (add) => add(rows));
}
