import type { Origin } from "./reader.ts";

const urls = import.meta.glob<string>("../../fixtures/samples/*.parquet", {
  query: "?url",
  import: "default",
  eager: true,
});

/** A file of fixtures/samples, by its name without the ending. */
export function sampleOrigin(name: string | undefined): Origin | undefined {
  const url = urls[`../../fixtures/samples/${name}.parquet`];
  return url ? { kind: "sample", name: `${name}.parquet`, url: new URL(url, location.href).href } : undefined;
}

/** The samples that the start screen offers. */
export const samples = [
  { name: "tiny", about: "Small enough to read byte by byte" },
  { name: "row-groups", about: "Several row groups, with statistics" },
  { name: "pages-v1", about: "Many data pages, version 1" },
  { name: "pages-v2", about: "Version 2 pages, with checksums" },
  { name: "sorted", about: "Page index and Bloom filter" },
  { name: "shuffled", about: "The same rows in random order" },
  { name: "nested", about: "Lists, maps and structs, compressed" },
];
