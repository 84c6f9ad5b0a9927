import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { changedFailure, messageOf, sourceFailure, UnderlayError } from "../error.ts";
import type { MissingRange } from "../protocol.ts";
import { logLocalDiscovery, type RangeOptions, type SharedFile, type Source, type SourceOptions } from "../source.ts";
import { lengthOf } from "../spans.ts";
import { Traffic } from "../traffic.ts";

/** The most bytes to ask for in one system call. */
const MAX_READ_BYTES = 2 ** 30;

export function streamFailure(name: string): UnderlayError {
  return sourceFailure(
    "not-a-file",
    `${name} is a pipe or a device. Parquet is read from its end and out of order, so save it to a file first, or give its URL.`,
  );
}

export function systemFailure(name: string, error: unknown): UnderlayError {
  if (error instanceof UnderlayError) return error;
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ENOTDIR") return sourceFailure("missing", `${name}: no such file.`);
  if (code === "EACCES" || code === "EPERM") return sourceFailure("refused", `${name}: permission denied.`);
  return sourceFailure("unreadable", `${name} cannot be read: ${messageOf(error)}`);
}

/** An open descriptor, shared by a source and those that `reopen` makes from it. */
interface Handle extends SharedFile {
  users: number;
}

export class FileSource implements Source {
  readonly name: string;
  readonly size: number;
  readonly remote = false;
  readonly notes = [];
  readonly traffic: Traffic;
  readonly #handle: Handle;
  #closed = false;

  /** A path that is not UTF-8 can only be given as bytes. */
  static open(given: string | Uint8Array, options?: SourceOptions): FileSource {
    const path = typeof given === "string" ? given : Buffer.from(given);
    const name = path.toString();
    try {
      // Checked before opening, because opening a pipe waits for a writer.
      const kind = statSync(path);
      if (kind.isDirectory()) throw sourceFailure("folder", `${name} is a folder, and this takes one Parquet file.`);
      if (!kind.isFile()) throw streamFailure(name);
      return FileSource.adopt(openSync(path, "r"), name, options);
    } catch (error) {
      throw systemFailure(name, error);
    }
  }

  static adopt(descriptor: number, name: string, options?: SourceOptions): FileSource {
    return new FileSource({ descriptor, opened: fstatSync(descriptor), users: 0 }, name, options);
  }

  /** Another thread's file, which that thread closes. */
  static borrow(shared: SharedFile, name: string, options?: SourceOptions): FileSource {
    return new FileSource({ ...shared, users: 1 }, name, options);
  }

  private constructor(handle: Handle, name: string, options: SourceOptions = {}) {
    handle.users++;
    this.#handle = handle;
    this.name = name;
    this.size = handle.opened.size;
    this.traffic = options.traffic ?? new Traffic();
    logLocalDiscovery(this.traffic, options.discovery);
  }

  get shared(): SharedFile {
    const { descriptor, opened } = this.#handle;
    return { descriptor, opened: { size: opened.size, mtimeMs: opened.mtimeMs, nlink: opened.nlink } };
  }

  readInto(target: Uint8Array, range: MissingRange, round: number): void {
    const request = this.traffic.begin("GET", range, round);
    try {
      while (request.bytes < target.length) {
        const length = Math.min(MAX_READ_BYTES, target.length - request.bytes);
        const count = readSync(this.#handle.descriptor, target, request.bytes, length, range.start + request.bytes);
        if (count === 0) throw changedFailure(this.name);
        request.bytes += count;
      }
      this.#checkUnchanged();
    } catch (error) {
      this.traffic.finish(request, "failed", "unreadable");
      throw systemFailure(this.name, error);
    }
    this.traffic.finish(request, "done");
  }

  async read(range: MissingRange, { round }: RangeOptions): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(lengthOf(range));
    this.readInto(bytes, range, round);
    return bytes;
  }

  async reopen(options?: SourceOptions): Promise<Source> {
    return new FileSource(this.#handle, this.name, options);
  }

  close(): void {
    if (!this.#closed && --this.#handle.users === 0) closeSync(this.#handle.descriptor);
    this.#closed = true;
  }

  #checkUnchanged(): void {
    const { descriptor, opened } = this.#handle;
    const now = fstatSync(descriptor);
    if (now.size !== opened.size || now.mtimeMs !== opened.mtimeMs) throw changedFailure(this.name);
    if (now.nlink === 0 && opened.nlink > 0) {
      throw sourceFailure("changed", `${this.name} was deleted or replaced while it was being read.`);
    }
  }
}
