/// <reference lib="esnext.disposable" preserve="true" />
import { CLOSED, failure, UnderlayError } from "../error.ts";
import { parseKeys } from "../keys.ts";
import { badRequest, paramsToJson, requireType, split } from "../options.ts";
import type { Edit, Keys, LineOf, OperationName, Overview, ParamsOf, ResultOf } from "../protocol.ts";
import type { Connection, FileListener } from "./connection.ts";
import type { Attachment, CallOptions, Handlers, SourceInfo } from "./messages.ts";
import type { TaskName, TaskParams, TaskResult } from "./tasks.ts";

/** @internal All that it takes to open a file, and to open it again in another thread. */
export interface Opening {
  /** The living connection. A dead one is replaced. */
  connect(): Connection;
  attachment: Attachment;
  listener: FileListener;
  handlers: Handlers;
  keys?: Keys;
  edits?: Edit[];
}

export interface HandleOptions<Line = never> extends CallOptions<Line> {
  /** The second file of `diff` and `recover`. */
  other?: FileHandle;
}

/** @internal */
export function checkedKeys(keys: Keys): Keys {
  try {
    return parseKeys(JSON.stringify(keys) ?? "null");
  } catch (error) {
    throw error instanceof TypeError ? failure("misuse", "bad-keys", "The keys must be strings of hex digits.") : error;
  }
}

let nextId = 0;

/** A file in the engine's thread. It outlives that thread: after a restart, the next call opens it again as it was. */
export class FileHandle {
  /** @internal */
  readonly id = nextId++;
  readonly #opening: Opening;
  readonly #life = new AbortController();
  #attached: { connection: Connection; opened: Promise<unknown> } | undefined;
  #source!: SourceInfo;
  #overview!: Overview;
  #tail: number | undefined;
  /** Requests that crashed the engine, which would only crash the next one too. */
  readonly #fatal = new Map<string, UnderlayError>();

  /** @internal */
  constructor(opening: Opening) {
    this.#opening = opening;
  }

  /** @internal Not a property, so that logging a file shows no key and no signed address. */
  protected get opening(): Opening {
    return this.#opening;
  }

  /** Its name and size. */
  get source(): SourceInfo {
    return this.#source;
  }

  /** The file's size, rows and writer; and in `fault`, why it has no schema if it has none. */
  get overview(): Overview {
    return this.#overview;
  }

  get keys(): Keys | undefined {
    return this.opening.keys;
  }

  /** Any operation of the engine, such as a window of a node's children. `Operations` lists them. */
  async call<Name extends OperationName>(op: Name, params: ParamsOf<Name>, options: HandleOptions<LineOf<Name>> = {}) {
    return (await this.task("core", { op, params: params === undefined ? {} : params }, options)) as ResultOf<Name>;
  }

  /** Reads the footer again with these keys, such as those that `overview.encryption` asks for. */
  async setKeys(keys: Keys): Promise<Overview> {
    return this.#reopen({ keys: checkedKeys(keys) });
  }

  /** From now on, these bytes are read in place of the stored ones. The source is never written to. */
  async setEdits(edits: Edit[]): Promise<Overview> {
    return this.#reopen({ edits: JSON.parse(paramsToJson({ edits })).edits });
  }

  /** Calls that are under way reject with an AbortError. */
  async close(): Promise<void> {
    this.#life.abort(CLOSED);
    await this.#attached?.connection.close(this.id);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** @internal Opens the file for the first time, and closes it again if that fails or is cancelled. */
  async open(signal?: AbortSignal): Promise<this> {
    const close = () => this.#life.abort(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", close);
    try {
      await this.#connect();
      return this;
    } catch (error) {
      await this.close();
      throw error;
    } finally {
      signal?.removeEventListener("abort", close);
    }
  }

  /** @internal */
  protected async task<Name extends TaskName>(name: Name, params: TaskParams<Name>, options: HandleOptions) {
    const [{ onBulk, onLines, other, ...unknown }, { signal }] = split(options);
    for (const key of Object.keys(unknown)) throw badRequest(`This call has no option '${key}'.`);
    requireType("function", { onBulk, onLines });
    const request = paramsToJson({ name, params });
    const crash = this.#fatal.get(request);
    if (crash) throw crash;
    if (other) await other.#connect();
    const connection = await this.#connect();
    try {
      const files = { file: this.id, other: other?.id };
      const result = await connection.run(files, name, JSON.parse(request).params, this.withDefaults(options));
      // This use also keeps the signal alive. Node collects that of AbortSignal.timeout() if only AbortSignal.any() has it.
      signal?.throwIfAborted();
      return result as TaskResult<Name>;
    } catch (error) {
      if (error instanceof UnderlayError && error.code === "crashed") this.#fatal.set(request, error);
      throw error;
    }
  }

  /** @internal */
  protected withDefaults(options: CallOptions): CallOptions {
    const { handlers } = this.opening;
    return {
      ...options,
      signal: AbortSignal.any([options.signal ?? this.#life.signal, this.#life.signal]),
      onProgress: options.onProgress ?? handlers.onProgress,
      onWarning: options.onWarning ?? handlers.onWarning,
      confirm: options.confirm ?? handlers.confirm,
      onFault: options.onFault ?? handlers.onFault ?? throwFault,
    };
  }

  /** @internal Throws if a call with this signal has been cancelled, or its file closed. */
  protected throwIfEnded(signal: AbortSignal | undefined): void {
    signal?.throwIfAborted();
    this.#life.signal.throwIfAborted();
  }

  async #connect(): Promise<Connection> {
    if (this.#life.signal.aborted) throw failure("misuse", "closed", "The file was closed.");
    if (!this.#attached?.connection.alive) {
      const connection = this.opening.connect();
      this.#attached = { connection, opened: this.#attach(connection) };
    }
    const { connection, opened } = this.#attached;
    await opened;
    return connection;
  }

  async #attach(connection: Connection): Promise<void> {
    const { attachment, listener } = this.opening;
    const { source, tail } = await connection.attach(this.id, attachment, listener, this.withDefaults({}));
    this.#source = source;
    this.#tail = tail;
    await this.#load(connection);
  }

  async #load(connection: Connection): Promise<Overview> {
    const params = { keys: this.opening.keys, edits: this.opening.edits, tail: this.#tail };
    const opened = connection.run({ file: this.id }, "core", { op: "open", params }, this.withDefaults({}));
    this.#overview = (await opened) as Overview;
    return this.#overview;
  }

  async #reopen(change: Pick<Opening, "keys" | "edits">): Promise<Overview> {
    const { keys, edits } = this.opening;
    Object.assign(this.opening, change);
    this.#fatal.clear();
    return this.#load(await this.#connect()).catch((error: unknown) => {
      // What the engine refuses would also fail every later opening.
      if (error instanceof UnderlayError && error.kind === "misuse") Object.assign(this.opening, { keys, edits });
      throw error;
    });
  }
}

function throwFault(fault: UnderlayError["fault"]): never {
  throw new UnderlayError(fault);
}
