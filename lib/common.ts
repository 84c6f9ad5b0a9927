// What the library exports in Node and in a browser alike.
export type { Calibration } from "./calibrate.ts";
export type { CheckOptions, ReaderFinding } from "./check.ts";
export type { CsvParams } from "./csv.ts";
export type { CallOptions, Handlers, ReadCost, ReadOptions, SourceInfo } from "./engine/messages.ts";
export { type HostFault, type Remedy, UnderlayError } from "./error.ts";
export type { Options, ParquetFile, Scan } from "./file.ts";
/** @internal */
export * from "./internal.ts";
export type { Lines } from "./lines.ts";
export type { Meta } from "./meta.ts";
export type { Input, OpenOptions, RangeReader } from "./open.ts";
export type * from "./protocol.ts";
export type { Reader, ReaderClaim } from "./readers/readers.ts";
export type { RecordedFile, RecordedRequest, Recording } from "./recording/format.ts";
export type * from "./recording/results.ts";
export type { Recovered } from "./recovered.ts";
export type { CheckEvent, TableCheckParams } from "./table/check.ts";
export type { FilesParams } from "./table/files.ts";
export type { TableFile, TableInput } from "./table/input.ts";
export type { OpenTableOptions } from "./table/open-table.ts";
export type * from "./table/results.ts";
export type { Table } from "./table/table.ts";
export type { TrafficTotals } from "./traffic.ts";
