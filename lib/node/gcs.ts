import { GoogleAuth } from "google-auth-library";
import { encodePath, hasScheme, splitBucket } from "../http/address.ts";
import type { Endpoint } from "../http/endpoint.ts";

const READ_ONLY = "https://www.googleapis.com/auth/devstorage.read_only";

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

export async function gcsEndpoint(address: string): Promise<Endpoint> {
  const { bucket, key } = splitBucket(address);
  const { STORAGE_EMULATOR_HOST, GOOGLE_APPLICATION_CREDENTIALS } = process.env;
  const host = STORAGE_EMULATOR_HOST?.replace(/\/+$/, "") || "https://storage.googleapis.com";
  const url = `${hasScheme(host) ? host : `http://${host}`}/${bucket}/${encodePath(key)}`;
  // An emulator gets only credentials that were named for it, never the user's login or the machine's identity.
  const credentials = STORAGE_EMULATOR_HOST && !GOOGLE_APPLICATION_CREDENTIALS ? null : await findCredentials();
  return {
    name: address,
    suffix: true,
    missingCredentials: credentials
      ? undefined
      : "Run 'gcloud auth application-default login', or set GOOGLE_APPLICATION_CREDENTIALS.",
    locate: async () => ({ url, headers: Object.fromEntries((await credentials?.getRequestHeaders()) ?? []) }),
  };
}
