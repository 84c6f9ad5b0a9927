import type { Place } from "../http/address.ts";
import type { Access, Bucket } from "./bucket.ts";

/** Credentials are also in files, whose changes cannot be seen from here. */
const LIFETIME_MILLISECONDS = 5 * 60 * 1000;
/** The answers that a new login might change. */
const REFUSALS = [400, 401, 403, 409];

const buckets = new Map<string, Promise<Bucket>>();

/** A vendor's library is loaded only for its own addresses. */
const LOADERS = {
  s3: async () => (await import("./s3.ts")).s3Bucket,
  gcs: async () => (await import("./gcs.ts")).gcsBucket,
  azure: async () => (await import("./azure.ts")).azureBucket,
  "hugging-face": async () => (await import("./hugging-face.ts")).huggingFaceBucket,
};

function forgettingWhenRefused(bucket: Bucket, forget: () => void): Bucket {
  const watched = (access: Access): Access => ({
    ...access,
    async locate(method) {
      try {
        return await access.locate(method);
      } catch (error) {
        forget();
        throw error;
      }
    },
    adapt(refusal) {
      if (access.adapt?.(refusal)) return true;
      if (REFUSALS.includes(refusal.status)) forget();
      return false;
    },
  });
  return {
    ...bucket,
    object: (key) => watched(bucket.object(key)),
    page: (prefix, token) => watched(bucket.page(prefix, token)),
  };
}

/** Finding credentials can mean running a program or asking a server, so the objects of a bucket share the outcome. */
export async function bucketOf({ service, bucket: name }: Place, address: string): Promise<Bucket> {
  const find = await LOADERS[service]();
  // The libraries read too many variables to name, from HOME and PATH on.
  const id = JSON.stringify([service, name, process.env]);
  const known = buckets.get(id);
  if (known) return known;

  const forget = () => {
    if (buckets.get(id) === found) buckets.delete(id);
  };
  const found: Promise<Bucket> = find(name, address).then((bucket) => forgettingWhenRefused(bucket, forget));
  buckets.set(id, found);
  found.catch(forget);
  setTimeout(forget, LIFETIME_MILLISECONDS).unref();
  return found;
}
