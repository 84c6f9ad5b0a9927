import { setGCPResidency } from "gcp-metadata";
import { afterEach, expect, test, vi } from "vitest";
import { gcsBucket } from "../../lib/node/gcs.ts";
import { scratch } from "../support/command.ts";

afterEach(() => vi.unstubAllEnvs());

// The command cannot be run for this, since with no emulator it would go on to Google's own server.
test("with no Application Default Credentials, an object is taken for a public one", async () => {
  for (const name of ["GOOGLE_APPLICATION_CREDENTIALS", "STORAGE_EMULATOR_HOST", "CLOUDSDK_CONFIG"]) {
    vi.stubEnv(name, undefined);
  }
  vi.stubEnv("HOME", scratch);
  vi.stubEnv("METADATA_SERVER_DETECTION", "none");
  setGCPResidency(false);
  const endpoint = (await gcsBucket("bucket")).object("a.parquet");
  expect(endpoint.missingCredentials).toContain("gcloud auth application-default login");
  expect(await endpoint.locate("GET")).toEqual({ url: "https://storage.googleapis.com/bucket/a.parquet", headers: {} });
});
