import type { CallOptions, Keys, LineOf, OperationName, Overview, ParamsOf, ResultOf, Span } from "../../lib/index.ts";
import { UnderlayError } from "../../lib/index.ts";
import { type Connection, connection } from "./connection.ts";
import type { Attachment, FreshOptions, SourceInfo } from "./messages.ts";
import type { TaskName, TaskParams, TaskResult } from "./tasks.ts";

export type Edits = [offset: number, value: number][];

/** What the reader must be told again whenever it opens the file. */
interface Settings {
  keys?: Keys;
  edits: Edits;
}

export interface Opened {
  source: SourceInfo;
  overview: Overview;
}

/** For work that nobody asked for: it fails with the code "declined" rather than ask the user. */
export const neverAsk = () => false;

export { faultOf } from "../../lib/index.ts";

let nextId = 0;

/** A file in the worker. It outlives the worker: after a restart, the next call opens it again as it was. */
export class OpenFile {
  readonly id = nextId++;
  readonly from: Attachment;
  #settings: Settings;
  #session: { link: Connection; opened: Promise<Opened> } | undefined;
  readonly #life = new AbortController();
  /** Requests that crashed the reader, which would only crash the next one too. */
  readonly #fatal = new Map<string, UnderlayError>();

  constructor(from: Attachment, settings: Settings = { edits: [] }) {
    this.from = from;
    this.#settings = settings;
  }

  get keys(): Keys | undefined {
    return this.#settings.keys;
  }

  /** Opens the file, once for each worker. Calls wait for this by themselves. */
  open(options: CallOptions<never> = {}): Promise<Opened> {
    if (!this.#session?.link.alive) {
      const link = connection();
      this.#session = { link, opened: this.#attach(link, { ...options, signal: this.#life.signal }) };
    }
    return this.#session.opened;
  }

  /** Rejects with UnderlayError, or with the signal's reason. A costly remote read asks the user first. */
  call<Name extends OperationName>(op: Name, params: ParamsOf<Name>, options: CallOptions<LineOf<Name>> = {}) {
    return this.task("core", { op, params }, options) as Promise<ResultOf<Name>>;
  }

  /** Runs a function of tasks.ts in the worker. */
  async task<Name extends TaskName, Line = never>(
    name: Name,
    params: TaskParams<Name>,
    options: CallOptions<Line> = {},
  ): Promise<TaskResult<Name>> {
    this.#life.signal.throwIfAborted();
    await this.open();
    return this.#run(connection(), name, params, options) as Promise<TaskResult<Name>>;
  }

  /** The bytes of a span of at most 1 MiB, clipped to its space, and that space's size. */
  async bytes(span: Span & { space: string }, options: CallOptions<never> = {}) {
    let bytes = new Uint8Array();
    const onBulk = (bulk: Uint8Array<ArrayBuffer>) => {
      bytes = bulk;
    };
    const { size } = await this.call("bytes", span, { ...options, onBulk });
    return { bytes, size };
  }

  /** The same source, keys and edits with nothing cached and an empty log, for a measured run. Close it afterwards. */
  fresh(options: FreshOptions = {}): OpenFile {
    return new OpenFile({ kind: "fresh", of: this.id, ...options }, this.#settings);
  }

  setKeys(keys: Keys): Promise<Overview> {
    this.#settings = { ...this.#settings, keys };
    return this.open().then(() => this.#load(connection(), {}));
  }

  setEdits(edits: Edits): Promise<Overview> {
    this.#settings = { ...this.#settings, edits };
    this.#fatal.clear();
    return this.call("edit", { edits });
  }

  close(): void {
    this.#life.abort();
    if (this.#session?.link.alive) void this.#session.link.api.close(this.id);
  }

  async #attach(link: Connection, options: CallOptions<never>): Promise<Opened> {
    const source = await link.send<SourceInfo>(this.id, options, (envelope) => link.api.attach(envelope, this.from));
    return { source, overview: await this.#load(link, options) };
  }

  async #load(link: Connection, options: CallOptions<never>): Promise<Overview> {
    const { keys, edits } = this.#settings;
    const tail = this.from.kind === "fresh" ? this.from.tail : undefined;
    let overview = await this.#run(link, "core", { op: "open", params: { keys, tail } }, options);
    if (edits.length > 0) overview = await this.#run(link, "core", { op: "edit", params: { edits } }, options);
    return overview as Overview;
  }

  async #run(link: Connection, name: TaskName, params: unknown, options: CallOptions<never>): Promise<unknown> {
    const crash = this.#fatal.size > 0 && this.#fatal.get(JSON.stringify([name, params]));
    if (crash) throw crash;
    try {
      return await link.send<unknown>(this.id, options, (envelope) => link.api.run(envelope, name, params));
    } catch (error) {
      if (error instanceof UnderlayError && error.fault.code === "crashed") {
        this.#fatal.set(JSON.stringify([name, params]), error);
      }
      throw error;
    }
  }
}
