import { sourceFailure, UnderlayError } from "../error.ts";
import type { MissingRange } from "../protocol.ts";
import { type RangeOptions, SIZE_REQUEST } from "../source.ts";
import type { MeasuredRequest, Traffic } from "../traffic.ts";
import { type Endpoint, IN_BROWSER, type Method, type Target } from "./endpoint.ts";
import { connectionFailure, diagnoseInBrowser, Interruption, statusFailure } from "./failures.ts";
import { type RelayedSource, readRelayHeader } from "./relay-headers.ts";
import { Reply } from "./reply.ts";

/** How long a request may be silent. It grows with every stall, so that a slow server is still read. */
const PATIENCE_MILLISECONDS = { step: 3000, most: 15_000, relay: 120_000 };
const ERROR_BODY_BYTES = 4096;

export interface Ask extends RangeOptions {
  method: Method;
  /** The value of the Range header. */
  range?: string;
  /** The version to ask for. */
  etag?: string | null;
  /** For the log. */
  need: MissingRange;
  traffic: Traffic;
  /** Earlier attempts that failed. */
  failures?: number;
}

/** Only for the log: the request is sent again at once. */
class Redirection extends Error {}

/** Hugging Face signs a redirect for the Range that was asked for. It says so in CloudFront's form of Base64. */
function isSignedForOneRange(url: string): boolean {
  const policy = new URL(url).searchParams.get("Policy")?.replaceAll("-", "+").replaceAll("~", "/") ?? "";
  return atob(/^([A-Za-z\d+/]{4})+/.exec(policy)?.[0] ?? "").includes('"ByteRange"');
}

/** Sends single requests for one object: credentials, redirects, stalls, refusals and the log. */
export class Client {
  readonly endpoint: Endpoint;
  /** Set once the server has shown itself to be the command's relay. */
  relayed: RelayedSource | null = null;
  /** Where the last redirect led, to save that hop. */
  #shortcut: string | null = null;
  #redirects = false;
  /** Set once a redirect was good for one range only. That of a HEAD, which names no range, is good for all. */
  #signsRanges = false;
  /** Kept until its redirect has served a range, so that a server which refuses that is asked only once. */
  #resolution: Promise<unknown> | undefined;
  #answered = false;
  #patience = PATIENCE_MILLISECONDS.step;

  constructor(endpoint: Endpoint) {
    this.endpoint = endpoint;
  }

  /** `consume` sees a reply of 2xx or 416. Whatever it leaves of the body is not transferred. */
  async exchange<Result>(ask: Ask, consume: (reply: Reply) => Promise<Result>): Promise<Result> {
    if (this.#signsRanges && !this.#shortcut && ask.method === "GET") {
      const need = { ...SIZE_REQUEST, why: "get an address that serves any range" };
      const head = { method: "HEAD", need, traffic: ask.traffic, round: ask.round, signal: ask.signal } as const;
      // After a failure, each range follows its own redirect.
      this.#resolution ??= this.exchange(head, async () => {}).catch(() => {});
      await this.#resolution;
    }
    try {
      return await this.#attempt(ask, consume, true);
    } catch (error) {
      if (error instanceof Redirection) return this.#attempt(ask, consume, false);
      throw error;
    }
  }

  async #attempt<Result>(ask: Ask, consume: (reply: Reply) => Promise<Result>, first: boolean): Promise<Result> {
    const { traffic, need, signal, failures } = ask;
    // A signed address is good for one method only.
    const shortcut = first && ask.method === "GET" ? this.#shortcut : null;
    const target = this.#target(await this.endpoint.locate(ask.method), ask, shortcut);
    signal?.throwIfAborted();

    const logged = traffic.begin(
      ask.method,
      failures ? { ...need, why: `retry ${failures}: ${need.why}` } : need,
      ask.round,
    );
    const transfer = new AbortController();
    const stop = () => transfer.abort();
    const patience = this.#patience;
    let watchdog: ReturnType<typeof setTimeout> | undefined;
    const watch = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(stop, patience);
    };
    let label: string | undefined;
    signal?.addEventListener("abort", stop);
    watch();
    try {
      const response = await this.#fetch(ask, target, transfer.signal, shortcut !== null);
      logged.headers_us = traffic.now();
      watch();
      const reply = new Reply(response, this.endpoint.name, logged, watch);
      if (!response.ok && response.status !== 416) {
        label = `HTTP ${response.status}`;
        const body = new TextDecoder().decode(await reply.body(ERROR_BODY_BYTES).catch(() => reply.received()));
        if (shortcut && response.status < 405) throw new Redirection("the redirect expired");
        if (first && this.endpoint.adapt?.(response)) throw new Redirection("another region");
        const relayFault = this.endpoint.trusted && readRelayHeader(response.headers, "underlay-fault");
        throw relayFault
          ? new UnderlayError(relayFault)
          : statusFailure(this.endpoint, new URL(target.url), response, body);
      }
      this.#learn(response, ask.method);
      if (shortcut) this.#resolution = undefined;
      const result = await consume(reply);
      if (response.ok) traffic.finish(logged, "done");
      else traffic.finish(logged, "failed", `HTTP ${response.status}`);
      return result;
    } catch (error) {
      if (signal?.aborted) {
        traffic.finish(logged, "cancelled");
        throw signal.reason;
      }
      if (error instanceof Redirection && shortcut === this.#shortcut) this.#shortcut = null;
      const failure = transfer.signal.aborted ? this.#stalled(patience) : error;
      logFailure(traffic, logged, failure, label);
      throw failure;
    } finally {
      clearTimeout(watchdog);
      signal?.removeEventListener("abort", stop);
      stop();
    }
  }

  #target(original: Target, { range, etag }: Ask, shortcut: string | null): Target {
    const url = shortcut ?? original.url;
    const headers = new URL(url).origin === new URL(original.url).origin ? { ...original.headers } : {};
    if (range) headers.range = range;
    // Node's fetch adds this by itself to a request with a range.
    else if (!IN_BROWSER) headers["accept-encoding"] = "identity";
    // Only a strong tag can match, and only at the server that gave it.
    const matchable = etag?.startsWith('"') && (shortcut !== null || !this.#redirects);
    if (etag && matchable && (!IN_BROWSER || this.relayed)) headers["if-match"] = etag;
    return { url, headers };
  }

  async #fetch(
    { method, failures }: Ask,
    { url, headers }: Target,
    signal: AbortSignal,
    isShortcut: boolean,
  ): Promise<Response> {
    // Chromium's cache lets only one request for a URL run at a time.
    const init: RequestInit = IN_BROWSER ? { signal, cache: "no-store", referrerPolicy: "no-referrer" } : { signal };
    try {
      return await fetch(url, { ...init, method, headers });
    } catch (error) {
      signal.throwIfAborted();
      // An expired address may be refused without the CORS headers that would let us see it.
      if (isShortcut) throw new Redirection("the redirect failed");
      if (IN_BROWSER && headers.range?.startsWith("bytes=-"))
        throw sourceFailure("blocked", "No preflight is allowed.");
      // An error page often lacks the CORS headers, so one failure does not prove that they are missing.
      const mayBeCors = IN_BROWSER && !this.#answered && !this.endpoint.trusted && failures;
      if (!mayBeCors) throw connectionFailure(this.endpoint.name, error);
      throw await diagnoseInBrowser(this.endpoint.name, new URL(url), init);
    }
  }

  #learn(response: Response, method: Method): void {
    this.#answered = true;
    this.#redirects ||= response.redirected;
    if (response.redirected && isSignedForOneRange(response.url)) this.#signsRanges = true;
    else if (response.redirected && (method === "GET" || this.#signsRanges)) this.#shortcut = response.url;
    if (this.endpoint.trusted) this.relayed ??= readRelayHeader(response.headers, "underlay-source");
    // The relay has its own retries, and is silent meanwhile.
    if (this.relayed) this.#patience = PATIENCE_MILLISECONDS.relay;
  }

  #stalled(waited: number): Interruption {
    const { step, most } = PATIENCE_MILLISECONDS;
    this.#patience = Math.max(this.#patience, Math.min(waited + step, most));
    return new Interruption("stalled", `The server of ${this.endpoint.name} sent nothing for ${waited / 1000} s.`);
  }
}

function logFailure(traffic: Traffic, logged: MeasuredRequest, error: unknown, label: string | undefined): void {
  const cause =
    error instanceof UnderlayError ? error.fault.code : error instanceof Redirection ? error.message : "failed";
  traffic.finish(logged, "failed", label ?? cause);
}
