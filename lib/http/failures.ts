import { changedFailure, messageOf, type Remedy, sourceFailure, UnderlayError } from "../error.ts";
import { formatBytes } from "../units.ts";
import { type Endpoint, isAzure } from "./endpoint.ts";

/** A failure that another attempt may not meet. */
export class Interruption extends UnderlayError {
  /** The pause that the server asked for, in milliseconds. */
  retryAfter = 0;
  /** The part of the range that did arrive. */
  received: Uint8Array = new Uint8Array();

  constructor(code: string, message: string) {
    super(sourceFailure(code, message).fault);
  }
}

/** When a presigned URL of S3, Google Cloud Storage, Azure or CloudFront stops working; NaN for any other. */
function expiryOf({ searchParams }: URL): number {
  for (const vendor of ["X-Amz", "X-Goog"]) {
    const signed = searchParams.get(`${vendor}-Date`)?.replace(/^(\d{4})(\d\d)(\d\dT\d\d)(\d\d)/, "$1-$2-$3:$4:");
    if (signed) return Date.parse(signed) + Number(searchParams.get(`${vendor}-Expires`) ?? Number.NaN) * 1000;
  }
  if (searchParams.has("sig")) return Date.parse(searchParams.get("se") ?? "");
  return Number(searchParams.get("Expires") ?? Number.NaN) * 1000;
}

function expiredLink(name: string, url: URL): UnderlayError | null {
  const expiry = expiryOf(url);
  if (!(expiry > 0 && expiry < Date.now())) return null;
  return sourceFailure("expired", `The link to ${name} expired at ${new Date(expiry).toISOString()}. Get a new one.`);
}

function retryAfterOf(headers: Headers): number {
  // Hugging Face sends only RateLimit, whose `t` is the seconds until none remaining (`r`) becomes some again.
  const value = headers.get("retry-after") ?? /;\s*r=0\s*;\s*t=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1] ?? "";
  return (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0;
}

/** The Hub's status alone misleads: it answers 401 for a repository that does not exist, and for one that is gated. */
function hubFailure({ name, missingCredentials }: Endpoint, { status, headers }: Response): UnderlayError | undefined {
  const code = headers.get("x-error-code");
  const answer = `HTTP ${status} ${code}`;
  const login = missingCredentials ? ` ${missingCredentials}` : "";
  if (code === "GatedRepo") {
    const remedy = `Accept its terms on its page at Hugging Face, and use that account's token.${login}`;
    return sourceFailure(status === 401 ? "no-credentials" : "refused", `${name} is gated (${answer}). ${remedy}`);
  }
  if (code === "RepoNotFound")
    return sourceFailure("missing", `The repository of ${name} does not exist, or is private (${answer}).${login}`);
  if (code === "RevisionNotFound")
    return sourceFailure("missing", `The repository of ${name} has no such branch, tag or commit (${answer}).`);
  if (code === "EntryNotFound")
    return sourceFailure("missing", `${name} does not exist, although its repository does (${answer}).`);
  return undefined;
}

/** Of the body only the store's error code is quoted: the rest may repeat the signature. */
export function statusFailure(endpoint: Endpoint, url: URL, response: Response, body: string): UnderlayError {
  const { status, headers } = response;
  const { name, missingCredentials, ifRefused = "" } = endpoint;
  const code = /<Code>(\w{1,60})<\/Code>/.exec(body)?.[1];
  const answer = `HTTP ${status}${code ? ` ${code}` : ""}`;
  if (status === 408 || status === 429 || (status >= 500 && status !== 501)) {
    const problem = status === 429 ? "is limiting the rate of requests" : "failed";
    const failure = new Interruption("unavailable", `The server of ${name} ${problem} (${answer}).`);
    return Object.assign(failure, { retryAfter: retryAfterOf(headers) });
  }
  if (status === 412) return changedFailure(name);
  if ([400, 401, 403, 410].includes(status)) {
    const expired = expiredLink(name, url);
    if (expired) return expired;
    if (/expired/i.test(body)) {
      const message = `The link or the credentials for ${name} have expired (${answer}). Renew them. ${ifRefused}`;
      return sourceFailure("expired", message.trim());
    }
  }
  const explained = endpoint.explain?.(response, answer) ?? hubFailure(endpoint, response);
  if (explained) return explained;
  if (status === 404 || status === 410) {
    const hidden = missingCredentials ? ` If it is private: ${missingCredentials}` : "";
    return sourceFailure("missing", `${name} does not exist (${answer}).${hidden}`);
  }
  if (missingCredentials && [401, 403, 409].includes(status)) {
    return sourceFailure(
      "no-credentials",
      `${name} is not public (${answer}), and no credentials were found. ${missingCredentials}`,
    );
  }
  if (status === 401) {
    return sourceFailure(
      "no-credentials",
      `${name} needs credentials, and none that it accepts were given (${answer}).`,
    );
  }
  if (status === 403) {
    return sourceFailure(
      "refused",
      `Access to ${name} was refused (${answer}). The link or the credentials do not allow reading it; some stores say the same of an object that does not exist. ${ifRefused}`.trim(),
    );
  }
  return sourceFailure("rejected", `The server of ${name} rejected the request (${answer}).`);
}

/** Node names the cause of a failed fetch. Only some causes are worth another attempt. */
export function connectionFailure(name: string, error: unknown): UnderlayError {
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  const [, proxyStatus] = /^Proxy (?:response|Authentication Required) \((\d+)\)/.exec(messageOf(cause)) ?? [];
  if (proxyStatus)
    return sourceFailure("unreachable", `${name} cannot be reached: the proxy answered HTTP ${proxyStatus}.`);
  // A DOMException's code is a number that tells nothing.
  const { code } = Object(cause) as { code?: unknown };
  const reason = typeof code === "string" ? code : messageOf(cause);
  if (reason === "ENOTFOUND") return sourceFailure("unreachable", `${name} cannot be reached: there is no such host.`);
  const message = `${name} cannot be reached (${reason}).`;
  return /CERT|SSL|TLS|SIGNATURE|redirect|bad port/.test(reason)
    ? sourceFailure("unreachable", message)
    : new Interruption("unreachable", message);
}

function corsRemedy(name: string, url: URL): Remedy {
  const origins = [location.origin];
  const methods = ["GET", "HEAD"];
  const exposed = ["Content-Range", "ETag"];
  const s3 = { AllowedOrigins: origins, AllowedMethods: methods, AllowedHeaders: ["Range"] };
  const rule = url.hostname.endsWith("storage.googleapis.com")
    ? { origin: origins, method: methods, responseHeader: ["Range", ...exposed] }
    : { ...s3, ...(isAzure(url) ? { ExposedHeaders: exposed, MaxAgeInSeconds: 3600 } : { ExposeHeaders: exposed }) };
  const signed = url.search !== "" && !name.endsWith(url.search);
  return {
    cors_rule: JSON.stringify([rule], null, 2).replace(
      /\[\s+("[^\]]*?)\s+\]/g,
      (_, list) => `[${list.replace(/\s+/g, " ")}]`,
    ),
    command: signed ? "underlay 'THE_SIGNED_URL'" : `underlay '${name.replaceAll("'", "'\\''")}'`,
  };
}

/**
 * A browser reports a CORS refusal, a dead network and a compressed answer to a range alike. Simpler requests tell them
 * apart; the caller stops their transfers.
 */
export async function diagnoseInBrowser(name: string, url: URL, init: RequestInit): Promise<UnderlayError> {
  const plain = await fetch(url, init).catch(() => null);
  if (plain?.ok) return wholeOnlyFailure(name, null, true);
  const answers = await fetch(url, { ...init, method: "HEAD", mode: "no-cors" }).catch(() => null);
  const message = answers
    ? `The server of ${name} answers, but the browser blocked the read. Either no CORS rule lets this page see the reply, or it is a refusal (such as 403 or 404) sent without CORS headers. The command can tell which.`
    : `${name} cannot be reached. The address or the network may be at fault, or the browser blocked the read (no CORS rule, or http from an https page).`;
  return expiredLink(name, url) ?? sourceFailure(answers ? "blocked" : "unreachable", message, corsRemedy(name, url));
}

export function wholeOnlyFailure(name: string, size: number | null, encoded: boolean): UnderlayError {
  const cause = encoded ? "compresses it in transit, so it cannot be read in ranges" : "ignores range requests";
  const whole = size === null ? "all of it, of unknown size" : `all ${formatBytes(size)}`;
  const message = `The server of ${name} ${cause}. The transfer was stopped: reading it means downloading ${whole}.`;
  return sourceFailure("no-ranges", message, { download: { size } });
}

export function hasCode(error: unknown, ...codes: string[]): error is UnderlayError {
  return error instanceof UnderlayError && codes.includes(error.fault.code);
}
