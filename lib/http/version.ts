import { changedFailure } from "../error.ts";

/** A cache on the way may weaken a tag, and Azure's older interface leaves out the quotes. */
function bare(etag: string): string {
  return etag.replace(/^W\/|"/g, "");
}

/** What is known of the one version of an object that is being read. Every reply is compared with it. */
export class Version {
  size: number | null = null;
  etag: string | null = null;
  modified: string | null = null;
  readonly #name: string;

  constructor(name: string) {
    this.#name = name;
  }

  checkHeaders(headers: Headers): void {
    const etag = headers.get("etag");
    const modified = headers.get("last-modified");
    const differs =
      etag && this.etag ? bare(etag) !== bare(this.etag) : modified && this.modified && modified !== this.modified;
    if (differs) throw changedFailure(this.#name);
    this.etag ??= etag;
    this.modified ??= modified;
  }

  checkSize(size: number | null): void {
    if (size !== null && this.size !== null && size !== this.size) throw changedFailure(this.#name);
    this.size ??= size;
  }

  /** Says so when the check is weak. */
  get caveat(): string | null {
    if (this.etag) return null;
    return this.modified
      ? "The server shows no ETag, so a change to the object is noticed only by its date and size."
      : "The server shows no ETag or date, so a change to the object while it is read may go unnoticed.";
  }
}
