import stringWidth from "string-width";
import { write } from "./output.ts";
import { paint, type Style, safe } from "./text.ts";

export interface TableColumn {
  title: string;
  align?: "right";
  style?: Style;
}

/** The table makes every cell safe. */
export type TableCell = string | { text: string; style: Style };

/** Rows held back to measure the columns. A later, wider cell widens its column from there on. */
const SAMPLE_ROWS = 1000;
/** After this, a terminal gets rows as they are found. */
const LONGEST_WAIT_MILLISECONDS = 1000;
/** One longer cell overflows rather than push every row's later columns off the screen. */
const WIDEST_COLUMN = 100;

/** Printable and one cell wide each. Measuring other text takes far longer. */
const NARROW = /^[ -~·À-ɏ…→]*$/;

/** Aligned text that streams in constant memory. Call `end` last. */
export class Table {
  hasRows = false;
  readonly #columns: TableColumn[];
  readonly #began = performance.now();
  readonly #widths: number[];
  #waiting: TableCell[][];

  /** With no titles there is no heading line. */
  constructor(columns: TableColumn[]) {
    this.#columns = columns;
    this.#widths = columns.map(() => 0);
    const titled = columns.some(({ title }) => title);
    this.#waiting = titled ? [columns.map(({ title }) => ({ text: title, style: "bold" }))] : [];
  }

  async add(rows: TableCell[][]): Promise<void> {
    this.hasRows ||= rows.length > 0;
    this.#waiting = this.#waiting.concat(rows);
    const watched = process.stdout.isTTY && performance.now() - this.#began > LONGEST_WAIT_MILLISECONDS;
    if (watched || this.#waiting.length >= SAMPLE_ROWS) await this.end();
  }

  async end(): Promise<void> {
    const rows = this.#waiting.map((row) => row.map((cell, column) => this.#measure(cell, column)));
    this.#waiting = [];
    const lines = rows.map((row) => {
      const cells = row.map(({ text, width }, column) => {
        const padding = " ".repeat(Math.max(0, (this.#widths[column] ?? 0) - width));
        return this.#columns[column]?.align === "right" ? padding + text : text + padding;
      });
      return `${cells.join("  ").trimEnd()}\n`;
    });
    await write(lines.join(""));
  }

  #measure(cell: TableCell, column: number): { text: string; width: number } {
    const raw = typeof cell === "string" ? cell : cell.text;
    const style = typeof cell === "string" ? this.#columns[column]?.style : cell.style;
    const plain = NARROW.test(raw);
    const text = plain ? raw : safe(raw);
    const width = plain ? text.length : stringWidth(text);
    this.#widths[column] = Math.max(this.#widths[column] ?? 0, Math.min(width, WIDEST_COLUMN));
    return { text: style ? paint(style, text) : text, width };
  }
}

/** Ends the table also when `fill` fails, so that what could be read is still printed. */
export async function streamTable(columns: TableColumn[], fill: (table: Table) => Promise<unknown>): Promise<void> {
  const table = new Table(columns);
  await fill(table).catch(async (error: unknown) => {
    if (table.hasRows) await table.end();
    throw error;
  });
  await table.end();
}

export function printTable(columns: TableColumn[], rows: TableCell[][]): Promise<void> {
  return streamTable(columns, (table) => table.add(rows));
}
