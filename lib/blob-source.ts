import { changedFailure, sourceFailure } from "./error.ts";
import type { MissingRange } from "./protocol/index.ts";
import { logLocalDiscovery, type ReadOptions, type Source, type SourceOptions } from "./source.ts";
import { Traffic } from "./traffic.ts";

/** A dropped or picked file, or a download. */
export class BlobSource implements Source {
  readonly name: string;
  readonly size: number;
  readonly remote = false;
  readonly notes = [];
  readonly traffic: Traffic;
  readonly #blob: Blob;

  constructor(blob: Blob, name: string, options: SourceOptions = {}) {
    this.#blob = blob;
    this.name = name;
    this.size = blob.size;
    this.traffic = options.traffic ?? new Traffic();
    logLocalDiscovery(this.traffic, options.discovery);
  }

  async read(need: MissingRange, { round }: ReadOptions): Promise<Uint8Array> {
    const request = this.traffic.begin("GET", need, round);
    const buffer = await this.#blob
      .slice(need.start, need.end)
      .arrayBuffer()
      .catch(() => null);
    request.bytes = buffer?.byteLength ?? 0;
    if (buffer && buffer.byteLength === need.end - need.start) {
      this.traffic.finish(request, "done");
      return new Uint8Array(buffer);
    }
    this.traffic.finish(request, "failed", "unreadable");
    if (buffer) throw changedFailure(this.name);
    throw sourceFailure(
      "unreadable",
      `${this.name} cannot be read: it was changed, moved or deleted after it was opened, or it is a folder. Open the file again.`,
    );
  }

  async reopen(options?: SourceOptions): Promise<Source> {
    return new BlobSource(this.#blob, this.name, options);
  }

  close(): void {}
}
