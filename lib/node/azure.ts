import {
  type BlobClient,
  BlobSASPermissions,
  BlobServiceClient,
  StorageSharedKeyCredential,
} from "@azure/storage-blob";
import { badAddress, splitBucket } from "../http/address.ts";
import type { Endpoint, Target } from "../http/endpoint.ts";

/** A request that names no version is served by Azure's API of 2009, which accepts no bearer token. */
const API_VERSION = "2021-12-02";
const SIGNATURE_MILLISECONDS = 60 * 60 * 1000;
const TOKEN_SCOPE = "https://storage.azure.com/.default";
const NO_LOGIN_ERRORS = ["AggregateAuthenticationError", "CredentialUnavailableError"];

/** The variables of the az tool first, then those of Polars, DuckDB and fsspec. */
function settings(env = process.env) {
  return {
    connection: env.AZURE_STORAGE_CONNECTION_STRING,
    account: env.AZURE_STORAGE_ACCOUNT || env.AZURE_STORAGE_ACCOUNT_NAME,
    accountKey: env.AZURE_STORAGE_KEY || env.AZURE_STORAGE_ACCOUNT_KEY,
    sas: env.AZURE_STORAGE_SAS_TOKEN?.replace(/^\?/, ""),
    service: env.AZURE_STORAGE_SERVICE_ENDPOINT,
  };
}

/** az://CONTAINER/BLOB, or with the account in it: abfss://CONTAINER@ACCOUNT.dfs.core.windows.net/BLOB. */
function findBlob(address: string): BlobClient {
  const { bucket, key } = splitBucket(address);
  const [container = "", host] = bucket.split("@");
  const given = settings();
  const account = host?.split(".")[0] ?? given.account;
  const blobOf = (service: BlobServiceClient) => service.getContainerClient(container).getBlobClient(key);
  const connected = given.connection ? BlobServiceClient.fromConnectionString(given.connection) : null;
  if (connected && (!host || connected.accountName === account)) return blobOf(connected);
  if (!account) {
    throw badAddress(address, "names no storage account: set AZURE_STORAGE_ACCOUNT or AZURE_STORAGE_CONNECTION_STRING");
  }
  const origin =
    given.service ||
    `https://${host?.includes(".") ? host.replace(".dfs.", ".blob.") : `${account}.blob.core.windows.net`}`;
  // A key or token that belongs to another account is not sent to this one.
  if (given.account && given.account !== account) return blobOf(new BlobServiceClient(origin));
  if (given.accountKey)
    return blobOf(new BlobServiceClient(origin, new StorageSharedKeyCredential(account, given.accountKey)));
  return blobOf(new BlobServiceClient(given.sas ? `${origin}?${given.sas}` : origin));
}

/** A source of tokens from `az login`, a managed identity or the like; null when there is none. */
async function findLogin(): Promise<(() => Promise<string>) | null> {
  const { DefaultAzureCredential, getBearerTokenProvider } = await import("@azure/identity");
  const token = getBearerTokenProvider(new DefaultAzureCredential(), TOKEN_SCOPE);
  try {
    await token();
    return token;
  } catch (error) {
    if (error instanceof Error && NO_LOGIN_ERRORS.includes(error.name)) return null;
    throw error;
  }
}

export async function azureEndpoint(address: string): Promise<Endpoint> {
  const blob = findBlob(address);
  const hasKey = blob.credential instanceof StorageSharedKeyCredential;
  const signed = hasKey || new URL(blob.url).searchParams.has("sig");
  const login = signed || !blob.url.startsWith("https:") ? null : await findLogin();
  return {
    name: address,
    suffix: false,
    missingCredentials:
      signed || login
        ? undefined
        : "Run 'az login', or set AZURE_STORAGE_KEY, AZURE_STORAGE_SAS_TOKEN or AZURE_STORAGE_CONNECTION_STRING.",
    async locate(): Promise<Target> {
      const headers = { "x-ms-version": API_VERSION };
      if (login) return { url: blob.url, headers: { ...headers, authorization: `Bearer ${await login()}` } };
      if (!hasKey) return { url: blob.url, headers };
      const expiresOn = new Date(Date.now() + SIGNATURE_MILLISECONDS);
      return {
        url: await blob.generateSasUrl({ permissions: BlobSASPermissions.parse("r"), expiresOn, version: API_VERSION }),
        headers,
      };
    },
  };
}
