import type { UnderlayError } from "../error.ts";
import { redact } from "./address.ts";

export type Method = "GET" | "HEAD";

export interface Target {
  url: string;
  headers: Record<string, string>;
}

/** Where one object is, and the credentials for it. */
export interface Endpoint {
  /** Safe to show. */
  name: string;
  /** Asked for every request, so that signatures and tokens stay fresh. */
  locate(method: Method): Target | Promise<Target>;
  /** Whether a request for the last bytes is worth trying when no discovery method was chosen. */
  suffix: boolean;
  /** The page's own origin: only it may speak as the command's relay. */
  trusted?: boolean;
  /** Set when no credentials were found: how to give some. */
  missingCredentials?: string;
  /** What else to try when the credentials are refused. */
  ifRefused?: string;
  /** Where the content is, if the object turns out to be a Git LFS pointer. */
  largeFile?: Endpoint;
  /** Learns from a refusal, such as the bucket's region. True means that the request is worth sending again. */
  adapt?(refusal: Response): boolean;
  /** Replaces the usual error, which speaks of reading an object. `answer` is such as "HTTP 404 NoSuchBucket". */
  explain?(refusal: Response, answer: string): UnderlayError | undefined;
}

/** In a page or a worker, where any header but a closed Range costs a preflight that many servers refuse. */
export const IN_BROWSER = typeof location !== "undefined";

export function isAzure(url: URL): boolean {
  return /\.(blob|dfs)\.core\./.test(url.hostname) || (url.searchParams.has("sv") && url.searchParams.has("sig"));
}

/** fetch refuses a URL that holds a password. */
function basicAuthorization({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const bytes = `${username}:${password}`.replace(/%(\p{AHex}{2})/gu, (_, hex) =>
    String.fromCharCode(Number(`0x${hex}`)),
  );
  return { authorization: `Basic ${btoa(bytes)}` };
}

/** A plain or presigned URL. `address` is what the user gave for it. */
export function webEndpoint(url: URL, address: string, base?: string): Endpoint {
  const trusted = base !== undefined && new URL(base).origin === url.origin;
  const target = {
    url: Object.assign(new URL(url), { username: "", password: "" }).href,
    headers: basicAuthorization(url),
  };
  const media = `https://media.githubusercontent.com/media${url.pathname}${url.search}`;
  return {
    largeFile: url.host === "raw.githubusercontent.com" ? webEndpoint(new URL(media), address) : undefined,
    name: redact(address),
    locate: () => target,
    // Azure answers a suffix range with the whole blob.
    suffix: (trusted || !IN_BROWSER) && !isAzure(url),
    trusted,
  };
}
