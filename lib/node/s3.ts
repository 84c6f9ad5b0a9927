import { GetObjectCommand, HeadObjectCommand, ListObjectsV2Command, S3Client } from "@aws-sdk/client-s3";
import { getSignedUrl } from "@aws-sdk/s3-request-presigner";
import { getProfileName, parseKnownFiles } from "@smithy/core/config";
import type { Method } from "../http/endpoint.ts";
import type { Access, Bucket } from "./bucket.ts";
import { readS3Page } from "./xml-pages.ts";

// The library warns on every run about the Node versions that its later releases will need.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";

/** The library builds a URL only while signing it. For a public object it signs with these, and we drop the signature. */
const NO_CREDENTIALS = { accessKeyId: "anonymous", secretAccessKey: "anonymous" };

const IF_REFUSED =
  "For a public object, AWS_NO_SIGN_REQUEST=yes leaves your keys out. If the requester pays, AWS_REQUEST_PAYER=requester accepts the charges.";

/** The AWS tools have flags for these two, and no variables. The names are GDAL's. */
const isOn = (variable: "AWS_NO_SIGN_REQUEST" | "AWS_REQUEST_PAYER") =>
  /^(yes|true|on|1|requester)$/i.test(process.env[variable]?.trim() ?? "");

/** The AWS command obeys this setting of a profile, and the library does not. */
async function addressingStyle(): Promise<string | undefined> {
  return (await parseKnownFiles({}))[getProfileName({})]?.["s3.addressing_style"]?.toLowerCase();
}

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

function withoutSignature(url: string): string {
  const [place = "", query = ""] = url.split("?");
  const kept = query.split("&").filter((parameter) => !/^x-/i.test(parameter));
  return kept.length > 0 ? `${place}?${kept.join("&")}` : place;
}

/** The library finds the credentials, region and endpoint, and presigns; the requests are ours, so that they are logged. */
export async function s3Bucket(name: string): Promise<Bucket> {
  const { config } = new S3Client();
  const signed = !isOn("AWS_NO_SIGN_REQUEST") && (await hasCredentials(config.credentials));
  const payer = signed && isOn("AWS_REQUEST_PAYER") ? ({ RequestPayer: "requester" } as const) : {};
  const style = await addressingStyle();
  // Stores other than Amazon's seldom have a host name for each bucket.
  const forcePathStyle =
    style === "path" || (style !== "virtual" && Boolean(await config.serviceConfiguredEndpoint?.()));
  const findKeys = isOn("AWS_NO_SIGN_REQUEST")
    ? "Unset AWS_NO_SIGN_REQUEST to use yours."
    : "Set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or run 'aws configure'.";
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

  function access(sign: (method: Method) => Promise<string>): Access {
    // Another object may learn the region while this one's request is under way.
    let signedFor = region;
    return {
      suffix: true,
      missingCredentials: signed ? undefined : findKeys,
      ifRefused: signed ? IF_REFUSED : undefined,
      async locate(method) {
        signedFor = region;
        const url = await sign(method);
        return { url: signed ? url : withoutSignature(url), headers: {} };
      },
      adapt({ headers }) {
        const actual = headers.get("x-amz-bucket-region");
        if (!actual || actual === signedFor) return false;
        if (actual !== region) client = clientIn(actual);
        region = actual;
        return true;
      },
    };
  }

  return {
    noun: "bucket",
    listPermission: "s3:ListBucket",
    object(key) {
      const object = { Bucket: name, Key: key, ...payer };
      return access((method) =>
        getSignedUrl(client, method === "GET" ? new GetObjectCommand(object) : new HeadObjectCommand(object)),
      );
    },
    page(prefix, token) {
      // XML cannot hold every character that a key can.
      const page = { Bucket: name, Prefix: prefix, ContinuationToken: token, EncodingType: "url", ...payer } as const;
      return access(() => getSignedUrl(client, new ListObjectsV2Command(page)));
    },
    readPage: readS3Page,
  };
}
