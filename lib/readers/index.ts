// These hold long texts, so they are loaded on demand: see `loadReaders`.

export * from "./arrow-properties.ts";
export * from "./notes.ts";
export * from "./verdicts.ts";
