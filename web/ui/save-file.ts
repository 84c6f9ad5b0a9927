/** Offers `parts` as a download. Slices of a File among them are streamed from disk, not loaded. */
export function saveFile(name: string, parts: BlobPart[], type = "application/octet-stream"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The last part of a source's name, which may be a URL. */
export const baseName = (name: string) =>
  (name.includes("/") && name.split("?")[0]?.split("/").findLast(Boolean)) || name;

/** "orders.parquet" and "edited.parquet" give "orders.edited.parquet". */
export const derivedName = (name: string, ending: string) => `${baseName(name).replace(/\.parquet$/i, "")}.${ending}`;
