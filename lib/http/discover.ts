import { sourceFailure, UnderlayError } from "../error.ts";
import { DEFAULT_TAIL, SIZE_REQUEST, type SourceOptions } from "../source.ts";
import { Traffic } from "../traffic.ts";
import type { Ask } from "./client.ts";
import { IN_BROWSER } from "./endpoint.ts";
import { hasCode } from "./failures.ts";
import type { RemoteObject } from "./remote-object.ts";
import { retrying } from "./retry.ts";

/** What a browser's first request asks for: enough for the first screen of bytes. */
const FIRST_BYTES = 16 * 1024;

/** A way to the size. It may settle `version.size`; otherwise it returns a guess, or null. */
type Way = (object: RemoteObject, options: SourceOptions) => Promise<number | null>;

/** A server that objects to one kind of range may still serve another. */
function ignoreRefusedRange(error: unknown): void {
  if (!hasCode(error, "no-ranges", "rejected", "blocked", "bad-range")) throw error;
}

const suffix: Way = async (object, { tail = DEFAULT_TAIL, signal }) => {
  await object.probe("last", tail, "the size and the tail", signal).catch(ignoreRefusedRange);
  return null;
};

/** Only the reply can settle the size. Magic bytes prove nothing here: a file that has grown may still hold its old end. */
const expectedTail: Way = async (object, options) => {
  const { expectedSize = 0 } = options;
  if (!Number.isSafeInteger(expectedSize) || expectedSize <= 0) return null;
  const tail = await readTail(object, expectedSize, "the size and the tail", options).catch(ignoreRefusedRange);
  if (tail && object.version.size !== null) object.cache(tail.start, tail.bytes);
  return null;
};

const firstBytes: Way = async (object, { signal }) => {
  await object.probe("first", FIRST_BYTES, "the size and the first bytes", signal);
  return null;
};

/** Reads a reply's headers and stops its transfer. */
function lengthBy(
  { client, traffic }: RemoteObject,
  ask: Pick<Ask, "method" | "signal"> & Partial<Ask>,
): Promise<number | null> {
  return client.exchange({ need: SIZE_REQUEST, traffic, round: traffic.nextRound(), ...ask }, async (reply) =>
    reply.status === 416 ? 0 : reply.length,
  );
}

/** Presigned URLs refuse HEAD and CORS rules omit it, so its failure says nothing about the object. */
const head: Way = (object, { signal, discovery }) =>
  lengthBy(object, { method: "HEAD", signal, ...(discovery === "known" && { traffic: new Traffic() }) }).catch(
    (error: unknown) => {
      if (error instanceof UnderlayError) return null;
      throw error;
    },
  );

/** Unlike the next, never compressed in transit. */
const openRange: Way = (object, { signal }) =>
  retrying(signal, (failures) => lengthBy(object, { method: "GET", range: "bytes=0-", signal, failures }));

const plainGet: Way = (object, { signal }) =>
  retrying(signal, (failures) => lengthBy(object, { method: "GET", signal, failures }));

function waysFor({ client }: RemoteObject, { discovery }: SourceOptions): Way[] {
  if (discovery === "head" || discovery === "known") return [head, firstBytes, openRange, plainGet];
  const first = client.endpoint.suffix || (discovery === "suffix" && IN_BROWSER) ? suffix : expectedTail;
  // A browser has no way to ask for the uncompressed length by HEAD, and may be refused it without a reason.
  return [first, ...(IN_BROWSER ? [firstBytes, head] : [head, firstBytes]), openRange, plainGet];
}

async function readTail(
  object: RemoteObject,
  size: number,
  why: string,
  { tail = DEFAULT_TAIL, tailFor, signal }: SourceOptions,
): Promise<{ start: number; bytes: Uint8Array }> {
  const start = Math.max(0, size - ((await tailFor?.(size)) ?? tail));
  const round = object.traffic.nextRound();
  return { start, bytes: await object.read({ start, end: size, phase: "footer", why }, { round, signal }) };
}

/** Reads and keeps the tail that a guessed size implies. Null when the object is shorter than that. */
async function tailAt(object: RemoteObject, size: number, options: SourceOptions): Promise<Uint8Array | null> {
  const { start, bytes } = await readTail(object, size, "the tail", options);
  object.cache(start, bytes);
  return start + bytes.length === size ? bytes : null;
}

/**
 * Learns the size, trying cheap ways first. Content-Range settles it. A Content-Length may count compressed bytes, so it
 * is believed when the file's closing magic stands where it says, or when two ways agree.
 */
export async function discoverSize(object: RemoteObject, options: SourceOptions): Promise<number> {
  const { version } = object;
  const guesses: number[] = [];
  if (options.discovery === "known" && version.size !== null) return version.size;
  for (const way of waysFor(object, options)) {
    const guess = await way(object, options);
    if (version.size !== null) return version.size;
    if (guess === null) continue;
    const tail = await tailAt(object, guess, options);
    if (version.size !== null) return version.size;
    if (!tail) continue;
    if (guesses.includes(guess) || /^PAR[1E]$/.test(String.fromCharCode(...tail.subarray(-4)))) {
      version.size = Math.max(guess, ...guesses);
      return version.size;
    }
    guesses.push(guess);
  }
  if (guesses.length === 0) {
    const message = `The server of ${object.client.endpoint.name} does not tell its size, so its end cannot be found.`;
    throw sourceFailure("no-size", message, { download: { size: null } });
  }
  version.size = Math.max(...guesses);
  return version.size;
}
