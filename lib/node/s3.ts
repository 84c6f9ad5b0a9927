import { GetObjectCommand, HeadObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { getSignedUrl } from "@aws-sdk/s3-request-presigner";
import { splitBucket } from "../http/address.ts";
import type { Endpoint } from "../http/endpoint.ts";

// The library warns on every run about the Node versions that its later releases will need.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";

/** The library builds a URL only while signing it. For a public object it signs with these, and we drop the signature. */
const NO_CREDENTIALS = { accessKeyId: "anonymous", secretAccessKey: "anonymous" };

/** Whether the profile or the container names a source of credentials whose failure ends the library's search. */
async function namedSourceFails(): Promise<boolean> {
  const { AWS_CONTAINER_CREDENTIALS_FULL_URI, AWS_CONTAINER_CREDENTIALS_RELATIVE_URI } = process.env;
  if (AWS_CONTAINER_CREDENTIALS_FULL_URI || AWS_CONTAINER_CREDENTIALS_RELATIVE_URI) return true;
  const { fromIni } = await import("@aws-sdk/credential-provider-ini");
  return fromIni()().then(
    () => false,
    (error: { tryNextLink?: boolean }) => !error.tryNextLink,
  );
}

/** False when none are set up. Credentials that are set up but fail, such as an expired login, are an error. */
async function hasCredentials(provider: () => Promise<unknown>): Promise<boolean> {
  try {
    await provider();
    return true;
  } catch (error) {
    // The whole search throws the same kind of error for finding nothing as for an expired login.
    if (error instanceof Error && error.name === "CredentialsProviderError" && !(await namedSourceFails()))
      return false;
    throw error;
  }
}

/** The library finds the credentials, region and endpoint, and presigns; the requests are ours, so that they are logged. */
export async function s3Endpoint(address: string): Promise<Endpoint> {
  const { bucket, key } = splitBucket(address);
  const { config } = new S3Client();
  const signed = await hasCredentials(config.credentials);
  // Stores other than Amazon's seldom have a host name for each bucket.
  const forcePathStyle = Boolean(await config.serviceConfiguredEndpoint?.());
  const clientIn = (region: string) =>
    new S3Client({
      region,
      forcePathStyle,
      credentials: signed ? config.credentials : NO_CREDENTIALS,
      // A stored checksum covers the whole object, not a range.
      responseChecksumValidation: "WHEN_REQUIRED",
    });
  let region = await config.region().catch(() => process.env.AWS_DEFAULT_REGION || "us-east-1");
  let client = clientIn(region);

  return {
    name: address,
    suffix: true,
    missingCredentials: signed
      ? undefined
      : "Set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or run 'aws configure'.",
    async locate(method) {
      const object = { Bucket: bucket, Key: key };
      const url = await getSignedUrl(
        client,
        method === "GET" ? new GetObjectCommand(object) : new HeadObjectCommand(object),
      );
      return { url: signed ? url : url.replace(/\?.*/, ""), headers: {} };
    },
    adapt({ headers }) {
      const actual = headers.get("x-amz-bucket-region");
      if (!actual || actual === region) return false;
      region = actual;
      client = clientIn(region);
      return true;
    },
  };
}
