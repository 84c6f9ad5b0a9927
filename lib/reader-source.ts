import type { MissingRange } from "./protocol.ts";
import { logLocalDiscovery, type RangeOptions, type Source, type SourceOptions } from "./source.ts";
import { Traffic } from "./traffic.ts";

type Described = Pick<Source, "name" | "size" | "remote">;
type Read = (range: MissingRange) => Promise<Uint8Array<ArrayBuffer>>;

/** Bytes that a function gives: exactly those asked for, or an UnderlayError. */
export class ReaderSource implements Source {
  readonly name: string;
  readonly size: number;
  readonly remote: boolean;
  readonly notes = [];
  readonly traffic: Traffic;
  readonly #read: Read;

  constructor({ name, size, remote }: Described, read: Read, options: SourceOptions = {}) {
    this.name = name;
    this.size = size;
    this.remote = remote;
    this.#read = read;
    this.traffic = options.traffic ?? new Traffic();
    logLocalDiscovery(this.traffic, options.discovery);
  }

  async read(range: MissingRange, { round }: RangeOptions): Promise<Uint8Array<ArrayBuffer>> {
    const request = this.traffic.begin("GET", range, round);
    try {
      const bytes = await this.#read(range);
      request.bytes = bytes.length;
      this.traffic.finish(request, "done");
      return bytes;
    } catch (error) {
      this.traffic.finish(request, "failed", "unreadable");
      throw error;
    }
  }

  async reopen(options?: SourceOptions): Promise<Source> {
    return new ReaderSource(this, this.#read, options);
  }

  close(): void {}
}
