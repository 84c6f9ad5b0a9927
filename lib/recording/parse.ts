// A recording comes from a file that anyone may have edited, so every field is checked.
import { failure, messageOf } from "../error.ts";
import { formatBytes } from "../units.ts";
import { RECORDING_FORMAT, RECORDING_VERSION, type Recording } from "./format.ts";
import { fromHar } from "./har.ts";

/** About a million requests. */
const MAX_RECORDING_BYTES = 200_000_000;

const badRecording = (name: string, problem: string) => failure("misuse", "bad-recording", `${name} ${problem}.`);

type Fields = Record<string, (value: unknown) => boolean>;

const isCount = (value: unknown) => Number.isSafeInteger(value) && Number(value) >= 0;
const isText = (value: unknown) => typeof value === "string";

const HEAD: Fields = {
  table: (value) => typeof value === "boolean",
  latency_us: isCount,
  bandwidth: isCount,
  clients: (value) => Array.isArray(value) && value.every(isText),
  files: Array.isArray,
  requests: Array.isArray,
};
const FILE: Fields = { path: isText, size: isCount, tail_sha256: (value) => value === null || isText(value) };
const REQUEST: Fields = {
  method: (value) => value === "GET" || value === "HEAD" || value === "LIST",
  file: (value) => value === null || isCount(value),
  ...Object.fromEntries(
    ["start", "end", "status", "bytes", "connection", "start_us", "headers_us", "end_us"].map((key) => [key, isCount]),
  ),
};

function checked(name: string, recording: Recording): Recording {
  const damaged = (problem: string) => badRecording(name, `is damaged: ${problem}`);
  const check = (place: string, item: unknown, fields: Fields) => {
    for (const [key, isValid] of Object.entries(fields))
      if (!isValid(Object(item)[key])) throw damaged(`${place}${key} is missing or not valid`);
  };
  check("", recording, HEAD);
  const { files, requests, table } = recording;
  if (!table && files.length !== 1) throw damaged("it must name one file");
  for (const [at, file] of files.entries()) check(`files[${at}].`, file, FILE);
  for (const [at, request] of requests.entries()) {
    check(`requests[${at}].`, request, REQUEST);
    const { file, start, end, bytes, connection, start_us, end_us } = request;
    const size = file === null ? 0 : (files[file]?.size ?? -1);
    if (start + bytes > end || end > size) throw damaged(`requests[${at}] is not within one of its files`);
    if (end_us < start_us) throw damaged(`requests[${at}] ends before it starts`);
    if (connection >= requests.length) throw damaged(`requests[${at}].connection is past the number of requests`);
  }
  return { ...recording, requests: requests.toSorted((a, b) => a.start_us - b.start_us) };
}

/** From parsed JSON: what `record` wrote, or a browser's HAR. */
export async function recordingOf(json: unknown, name = "The recording"): Promise<Recording> {
  const { format, version, log } = Object(json);
  if (Array.isArray(log?.entries)) return checked(name, await fromHar(log.entries));
  if (format !== RECORDING_FORMAT)
    throw badRecording(name, "is neither a recording by 'underlay record' nor a HAR file");
  if (version === RECORDING_VERSION) return checked(name, json as Recording);
  if (!isCount(version)) throw badRecording(name, "is damaged: version is missing or not valid");
  const problem = `is in version ${version} of the format, and this Underlay reads version ${RECORDING_VERSION}`;
  throw failure("unsupported", "recording-version", `${name} ${problem}.`);
}

export async function readRecording(blob: Blob, name: string): Promise<Recording> {
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  if ((await blob.slice(0, 3).text()) === "PAR") throw badRecording(name, "is a Parquet file, and not a recording");
  if (blob.size > MAX_RECORDING_BYTES) {
    const sizes = `${formatBytes(blob.size)}, and the limit is ${formatBytes(MAX_RECORDING_BYTES)}`;
    throw failure("unsupported", "too-large", `${name} has ${sizes}. Save a HAR file without its contents.`);
  }
  // PowerShell's redirection writes UTF-16.
  const text = new TextDecoder(first === 0xff && second === 0xfe ? "utf-16le" : "utf-8").decode(
    await blob.arrayBuffer(),
  );
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    // The parser's own words quote the text, and a HAR file holds secrets.
    const place = /position \d+/.exec(messageOf(error));
    throw badRecording(name, `is not a recording: it is not whole JSON${place ? ` (at ${place[0]})` : ""}`);
  }
  return recordingOf(json, name);
}
