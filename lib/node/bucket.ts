import type { Endpoint } from "../http/endpoint.ts";

/** How to make one request, or all those for one object. */
export type Access = Omit<Endpoint, "name">;

export interface Page {
  /** Keys count from the bucket's root. */
  objects: { key: string; size: number }[];
  /** What to ask for the next page by. Empty or absent on the last. */
  next?: string;
}

/** A bucket, a container or a revision of a repository, once its credentials and settings have been found. */
export interface Bucket {
  /** What the service calls it, for messages. */
  noun: string;
  /** What listing it takes, for messages. */
  listPermission: string;
  object(key: string): Access;
  /** A page of all the keys that begin with `prefix`. `token` is the `next` of the page before. */
  page(prefix: string, token: string | undefined): Access;
  /** Throws any error if the reply is not a page. */
  readPage(text: string, headers: Headers): Page;
  /** For a service with real folders: whether a 404 is about the folder, and not the whole bucket. */
  lacksFolder?(refusal: Response): boolean;
}
