import type { Manifest } from "../support/manifests.ts";

/** Seeded, so that a failure can be repeated. */
export class Dice {
  #state: number;
  constructor(seed: number) {
    this.#state = seed;
  }
  below(bound: number): number {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state % bound;
  }
  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }
}

type Key = bigint | number | string;
/** SQL's three truth values. */
type Truth = boolean | null;

/** A column as pyarrow read it, with values that JavaScript's operators order as SQL does. */
export interface PlainColumn {
  name: string;
  isText: boolean;
  cells: ({ key: Key; literal: string } | null)[];
}

/** A condition as text, and as a plain filter that knows nothing of Parquet. */
export interface RandomCondition {
  text: string;
  holds(row: number): Truth;
}

const quoted = (text: string) => `'${text.replaceAll("'", "''")}'`;
const utf8Hex = (text: string) => Buffer.from(text).toString("hex");

function cellOf(value: unknown, physical: string, logical: string) {
  const text = String((value as { digits?: string }).digits ?? value);
  if (physical === "BOOLEAN") return { key: Number(value), literal: text };
  if (/^Decimal/.test(logical)) return { key: BigInt(text.replace(".", "")), literal: text };
  if (/^(Date|Time|UUID)/.test(logical) || physical === "INT96") return { key: text, literal: quoted(text) };
  if (/FLOAT|DOUBLE/.test(physical) || logical === "Float16") return { key: Number(text), literal: quoted(text) };
  if (physical.startsWith("INT")) return { key: BigInt(text), literal: text };
  return logical === "String" ? { key: utf8Hex(text), literal: quoted(text) } : { key: text, literal: `x'${text}'` };
}

export function plainColumns(manifest: Manifest): PlainColumn[] {
  const columns = manifest.columns as (Manifest["columns"][number] & {
    logical_type: string;
    max_repetition_level: number;
  })[];
  return columns
    .filter(({ max_repetition_level, path }) => max_repetition_level === 0 && path[0] !== "invalid_utf8")
    .filter(({ logical_type }) => !/JSON|Null/.test(logical_type))
    .map(({ path, physical_type, logical_type }) => ({
      name: path.map((part) => `"${part}"`).join("."),
      isText: logical_type === "String",
      cells: manifest.rows.map((row) => {
        const value = path.reduce<unknown>((group, part) => (group as Record<string, unknown> | null)?.[part], row);
        return value == null ? null : cellOf(value, physical_type, logical_type);
      }),
    }));
}

const SIGNS: Record<string, (a: Key, b: Key) => boolean> = {
  "=": (a, b) => a === b,
  "<>": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};
const not = (truth: Truth) => (truth === null ? null : !truth);

function randomTest(dice: Dice, { name, cells, isText }: PlainColumn): RandomCondition {
  const present = cells.filter((cell) => cell !== null);
  const [a, b] = [dice.pick(present), dice.pick(present)];
  const negated = dice.below(4) === 0;
  const word = negated ? "NOT " : "";
  const on = (text: string, test: (key: Key) => Truth, flip = negated): RandomCondition => ({
    text: `${name} ${text}`,
    holds(row) {
      const cell = cells[row];
      return cell ? (flip ? not(test(cell.key)) : test(cell.key)) : null;
    },
  });
  const kind = dice.below(9);
  if (kind === 0 || !a || !b)
    return { text: `${name} IS ${word}NULL`, holds: (row) => (cells[row] === null) !== negated };
  if (kind === 1) return on(`${word}BETWEEN ${a.literal} AND ${b.literal}`, (key) => key >= a.key && key <= b.key);
  if (kind === 2) {
    const withNull = dice.below(5) === 0;
    const list = `${word}IN (${a.literal}, ${b.literal}${withNull ? ", NULL" : ""})`;
    return on(list, (key) => key === a.key || key === b.key || (withNull && null));
  }
  if (kind === 3 && isText) {
    const prefix = [...Buffer.from(String(a.key), "hex").toString()].slice(0, dice.below(4)).join("");
    return on(`${word}LIKE ${quoted(`${prefix.replace(/[%_\\]/g, "\\$&")}%`)}`, (key) =>
      String(key).startsWith(utf8Hex(prefix)),
    );
  }
  const sign = kind < 6 ? "=" : dice.pick(Object.keys(SIGNS));
  return on(`${sign} ${a.literal}`, (key) => SIGNS[sign]!(key, a.key), false);
}

export function randomCondition(dice: Dice, columns: PlainColumn[], depth = dice.below(3)): RandomCondition {
  if (depth === 0) return randomTest(dice, dice.pick(columns));
  const [a, b] = [randomCondition(dice, columns, depth - 1), randomCondition(dice, columns, dice.below(depth))];
  const kind = dice.pick(["AND", "OR", "NOT"]);
  if (kind === "NOT") return { text: `NOT (${a.text})`, holds: (row) => not(a.holds(row)) };
  const decisive = kind === "OR";
  return {
    text: `(${a.text} ${kind} ${b.text})`,
    holds(row) {
      const both = [a.holds(row), b.holds(row)];
      return both.includes(decisive) ? decisive : both.includes(null) ? null : !decisive;
    },
  };
}
