// All that loads on demand for recordings.
export { matcherOf } from "../table/location.ts";
export { isHiddenName, isIcebergMetadata } from "../table/names.ts";
export * from "./format.ts";
