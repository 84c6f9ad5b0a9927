import { badRequest } from "../options.ts";
import { type GivenFile, locationOfFiles } from "./listed-store.ts";
import type { Location } from "./store.ts";

/** A file of a dropped folder, with its path in that folder. A chosen folder's `File` knows its own. */
export type TableFile = File | { path: string; blob: Blob };

/** In Node: a folder, a glob, a bucket's prefix, a table's root or an Iceberg metadata file. Anywhere: a list of files. */
export type TableInput = string | URL | (string | TableFile)[];

/** `describe` takes an address. */
export function locationOfList(files: unknown, describe: (address: string) => GivenFile): Location {
  const refuse = () => badRequest("openTable() takes an address, or an array of addresses, Files or { path, blob }.");
  if (!Array.isArray(files) || files.length === 0) throw refuse();
  return locationOfFiles(
    files.map((file: string | TableFile): GivenFile => {
      if (typeof file === "string") return describe(file);
      const { path, blob } =
        file instanceof Blob ? { path: file.webkitRelativePath || file.name, blob: file } : { ...file };
      if (typeof path !== "string" || !(blob instanceof Blob)) throw refuse();
      return { path, size: blob.size, input: blob };
    }),
  );
}
