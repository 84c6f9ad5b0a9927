import { messageOf, sourceFailure, UnderlayError } from "../error.ts";
import {
  badAddress,
  HUGGING_FACE,
  type Place,
  redact,
  resolveAddress,
  schemeOf,
  serviceOf,
  splitObject,
} from "../http/address.ts";
import { type Endpoint, webEndpoint } from "../http/endpoint.ts";
import type { Access, Bucket } from "./bucket.ts";
import { bucketOf } from "./bucket-cache.ts";
import { applyProxySettings } from "./proxy.ts";

/** Turns a vendor library's errors into ours. It may throw when it finds credentials, and whenever it renews them. */
async function withCredentialErrors<Result>(address: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof UnderlayError) throw error;
    throw sourceFailure(
      "credentials",
      `The credentials or settings for ${redact(address)} cannot be used: ${messageOf(error)}`,
    );
  }
}

export function endpointNamed(name: string, access: Access): Endpoint {
  return { ...access, name, locate: (method) => withCredentialErrors(name, () => access.locate(method)) };
}

export function reachBucket(place: Place, address: string): Promise<Bucket> {
  return withCredentialErrors(address, async () => {
    await applyProxySettings();
    return bucketOf(place, address);
  });
}

/** Where an object is, with the user's credentials for it. */
export function endpointOf(address: string): Promise<Endpoint> {
  return withCredentialErrors(address, async () => {
    if (serviceOf(address)) {
      const place = splitObject(address);
      return endpointNamed(address, (await reachBucket(place, address)).object(place.key));
    }
    if (!/^https?$/.test(schemeOf(address)))
      throw badAddress(address, "is not a path or an http(s)://, s3://, gs://, az:// or hf:// URL");
    await applyProxySettings();
    const url = resolveAddress(address);
    if (url.origin !== HUGGING_FACE) return webEndpoint(url, address);
    return endpointNamed(redact(address), await (await import("./hugging-face.ts")).huggingFaceAccess(url));
  });
}
