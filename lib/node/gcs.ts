import { stringify } from "node:querystring";
import { GoogleAuth } from "google-auth-library";
import { encodePath, hasScheme } from "../http/address.ts";
import type { Access, Bucket, Page } from "./bucket.ts";

const READ_ONLY = "https://www.googleapis.com/auth/devstorage.read_only";

/** The reply of objects.list. Its sizes are strings, and an empty page has no items. */
interface ObjectList {
  items?: { name: string; size: string }[];
  nextPageToken?: string;
}

/** Application Default Credentials, or null when none are set up. */
async function findCredentials() {
  // Naming a project, which reading does not need, keeps the library from running gcloud to find one.
  const auth = new GoogleAuth({ scopes: READ_ONLY, projectId: "unused" });
  return auth.getClient().catch((error: unknown) => {
    // The library's errors have no code. It checks for Compute Engine last, only after it has found no credentials file.
    if (auth.isGCE === false) return null;
    throw error;
  });
}

export async function gcsBucket(name: string): Promise<Bucket> {
  const { STORAGE_EMULATOR_HOST, GOOGLE_APPLICATION_CREDENTIALS } = process.env;
  const host = STORAGE_EMULATOR_HOST?.replace(/\/+$/, "") || "https://storage.googleapis.com";
  const origin = hasScheme(host) ? host : `http://${host}`;
  // An emulator gets only credentials that were named for it, never the user's login or the machine's identity.
  const credentials = STORAGE_EMULATOR_HOST && !GOOGLE_APPLICATION_CREDENTIALS ? null : await findCredentials();
  const access = (url: string): Access => ({
    suffix: true,
    missingCredentials: credentials
      ? undefined
      : "Run 'gcloud auth application-default login', or set GOOGLE_APPLICATION_CREDENTIALS.",
    locate: async () => ({ url, headers: Object.fromEntries((await credentials?.getRequestHeaders()) ?? []) }),
  });
  return {
    noun: "bucket",
    listPermission: "storage.objects.list",
    object: (key) => access(`${origin}/${name}/${encodePath(key)}`),
    page(prefix, pageToken) {
      const query = stringify({ prefix, fields: "nextPageToken,items(name,size)", ...(pageToken && { pageToken }) });
      return access(`${origin}/storage/v1/b/${encodeURIComponent(name)}/o?${query}`);
    },
    readPage,
  };
}

function readPage(text: string): Page {
  const { items = [], nextPageToken }: ObjectList = JSON.parse(text);
  return { objects: items.map(({ name, size }) => ({ key: name, size: Number(size) })), next: nextPageToken };
}
