import { open, readdir, stat } from "node:fs/promises";
import { normalize, sep } from "node:path";
import { formatCount, messageOf, plural } from "../../lib/node/index.ts";

/** Hadoop's checksums, markers such as _SUCCESS, and the logs of table formats. A partition's column may begin with "_". */
const HIDDEN_NAME = /^[._][^=]*$|_\$folder\$$/;
const PARQUET_NAME = /\.(parquet|parq|pq|pqt)(\.encrypted)?$/i;
/** Hive, Trino and Spark's Hive tables write names such as 000000_0, 20240301_101500_00007_abcde and part-00000.c000. */
const PART_NAME = /^(part[-_]|\d+([-_.]|$))/i;
const EXTENSION = /\.(?!c\d+$|snappy$)[a-z][a-z\d]*$/i;
const NAMES_SHOWN = 5;

/** Paths are bytes, since a name need not be UTF-8. */
interface Entry {
  path: Buffer;
  name: string;
}

type Content = "parquet" | "empty" | "unreadable" | "other";

export interface Search {
  /** In order of name. */
  files: Buffer[];
  /** Folders that could not be listed, which may hold any number of files. */
  errors: string[];
  /** Entries that are named as Parquet files but are not files. */
  warnings: string[];
  /** Everything else that was left out: one sentence for each reason. */
  notes: string[];
}

/** The magic at either end is enough, since damage may have taken the other. */
async function contentOf(path: Buffer, size: number): Promise<Content> {
  if (size === 0) return "empty";
  const file = await open(path);
  try {
    for (const position of [0, Math.max(0, size - 4)]) {
      const { buffer } = await file.read(Buffer.alloc(4), 0, 4, position);
      if (/^PAR[1E]$/.test(buffer.toString("latin1"))) return "parquet";
    }
    return "other";
  } finally {
    await file.close();
  }
}

class FolderWalk {
  readonly #files: (Entry & { content: Content })[] = [];
  readonly #errors: string[] = [];
  readonly #warnings: string[] = [];
  readonly #leftOut = new Map<string, Buffer[]>();
  /** By device and inode, so that a link back to a parent does not loop. */
  readonly #visited = new Set<string>();

  /** Follows links, to folders too. */
  async visit({ path, name }: Entry): Promise<void> {
    const found = await stat(path, { bigint: true }).catch((error: NodeJS.ErrnoException) => error);
    if (found instanceof Error) {
      if (["ENOENT", "ENOTDIR", "ELOOP"].includes(found.code ?? ""))
        this.#notAFile({ path, name }, "a link to nothing");
      else this.#errors.push(`${path} was not checked: ${found.message}`);
    } else if (found.isDirectory()) {
      // Some network file systems give every folder the inode 0. There, the system's limit on links ends a loop.
      const identity = `${found.dev}:${found.ino}`;
      if (found.ino !== 0n && this.#visited.has(identity))
        return this.#leaveOut(path, "a folder that was already searched");
      this.#visited.add(identity);
      await this.#list(path);
    } else if (found.isFile()) {
      const content = PARQUET_NAME.test(name)
        ? "parquet"
        : await contentOf(path, Number(found.size)).catch(() => "unreadable" as const);
      this.#files.push({ path, name, content });
    } else {
      this.#notAFile({ path, name }, "a pipe, socket or device");
    }
  }

  finish(root: Buffer): Search {
    // Where the table's files have no extension, only its name can tell that a file with no magic is one of them.
    const hasBareNames = this.#files.some(({ name, content }) => content === "parquet" && !EXTENSION.test(name));
    const isPart = (name: string, content: Content) => {
      if (EXTENSION.test(name)) return false;
      return content === "other" ? hasBareNames && PART_NAME.test(name) : hasBareNames || PART_NAME.test(name);
    };
    const files: Buffer[] = [];
    for (const { path, name, content } of this.#files) {
      if (content === "parquet" || isPart(name, content)) files.push(path);
      else this.#leaveOut(path, content === "unreadable" ? "unreadable, and not named as Parquet" : "not Parquet");
    }
    const notes = [...this.#leftOut].map(([reason, paths]) => {
      const names = paths.slice(0, NAMES_SHOWN).map((path) => path.subarray(inside(root).length).toString());
      const rest = paths.length > names.length ? ` and ${formatCount(paths.length - names.length)} more` : "";
      return `Left out ${plural(paths.length, "entry", "entries")} of ${root} (${reason}): ${names.join(", ")}${rest}`;
    });
    return { files, errors: this.#errors, warnings: this.#warnings, notes };
  }

  async #list(folder: Buffer): Promise<void> {
    const names = await readdir(folder, { encoding: "buffer" }).catch((error: unknown) => {
      this.#errors.push(`${folder} cannot be searched: ${messageOf(error)}`);
      return [];
    });
    for (const bytes of names.sort(Buffer.compare)) {
      const entry = { path: Buffer.concat([inside(folder), bytes]), name: bytes.toString() };
      if (HIDDEN_NAME.test(entry.name)) this.#leaveOut(entry.path, "hidden from readers by its name");
      else await this.visit(entry);
    }
  }

  #notAFile({ path, name }: Entry, what: string): void {
    if (PARQUET_NAME.test(name) || (PART_NAME.test(name) && !EXTENSION.test(name))) {
      this.#warnings.push(`${path} was not checked: it is ${what}.`);
    } else {
      this.#leaveOut(path, what);
    }
  }

  #leaveOut(path: Buffer, reason: string): void {
    const paths = this.#leftOut.get(reason) ?? [];
    this.#leftOut.set(reason, paths);
    paths.push(path);
  }
}

/** What the paths of a folder's entries begin with. */
function inside(folder: Buffer): Buffer {
  if ([".", `.${sep}`].includes(folder.toString())) return Buffer.alloc(0);
  return folder.toString().endsWith(sep) ? folder : Buffer.concat([folder, Buffer.from(sep)]);
}

/** The Parquet files in a folder and below it, and what was left out. Null if the argument is not a folder. */
export async function searchFolder(argument: string): Promise<Search | null> {
  if (!(await stat(argument).catch(() => null))?.isDirectory()) return null;
  // As path.join would give it, so that "./table" lists "table/a.parquet".
  const root = Buffer.from(normalize(argument));
  const walk = new FolderWalk();
  await walk.visit({ path: root, name: "" });
  return walk.finish(root);
}
