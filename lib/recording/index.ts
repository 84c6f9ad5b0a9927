// All that loads on demand for recordings.
export { matcherOf } from "../table/location.ts";
export { isHiddenName, isIcebergMetadata } from "../table/names.ts";
export { ENGINES } from "./engines.ts";
export * from "./format.ts";
export { readRecording, recordingOf } from "./parse.ts";
export * from "./text.ts";
export { traceFile } from "./trace-file.ts";
