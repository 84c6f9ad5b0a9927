import { stringify } from "node:querystring";
import {
  BlobSASPermissions,
  BlobServiceClient,
  type ContainerClient,
  ContainerSASPermissions,
  StorageSharedKeyCredential,
} from "@azure/storage-blob";
import { badAddress } from "../http/address.ts";
import type { Access, Bucket } from "./bucket.ts";
import { readAzurePage } from "./xml-pages.ts";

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

/** `bucket` is CONTAINER, CONTAINER@ACCOUNT.dfs.core.windows.net or ACCOUNT.blob.core.windows.net/CONTAINER. */
function findContainer(bucket: string, address: string): ContainerClient {
  const [container = "", host] = bucket.includes("/") ? bucket.split("/").reverse() : bucket.split("@");
  const given = settings();
  const account = host?.split(".")[0] ?? given.account;
  const containerOf = (service: BlobServiceClient) => service.getContainerClient(container);
  const connected = given.connection ? BlobServiceClient.fromConnectionString(given.connection) : null;
  if (connected && (!host || connected.accountName === account)) return containerOf(connected);
  if (!account) {
    throw badAddress(address, "names no storage account: set AZURE_STORAGE_ACCOUNT or AZURE_STORAGE_CONNECTION_STRING");
  }
  const origin =
    given.service ||
    `https://${host?.includes(".") ? host.replace(".dfs.", ".blob.") : `${account}.blob.core.windows.net`}`;
  // A key or token that belongs to another account is not sent to this one.
  if (given.account && given.account !== account) return containerOf(new BlobServiceClient(origin));
  if (given.accountKey)
    return containerOf(new BlobServiceClient(origin, new StorageSharedKeyCredential(account, given.accountKey)));
  return containerOf(new BlobServiceClient(given.sas ? `${origin}?${given.sas}` : origin));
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

export async function azureBucket(name: string, address: string): Promise<Bucket> {
  const container = findContainer(name, address);
  const hasKey = container.credential instanceof StorageSharedKeyCredential;
  const signed = hasKey || new URL(container.url).searchParams.has("sig");
  const login = signed || !container.url.startsWith("https:") ? null : await findLogin();
  const terms = () => ({ expiresOn: new Date(Date.now() + SIGNATURE_MILLISECONDS), version: API_VERSION });
  const access = (findUrl: () => string | Promise<string>): Access => ({
    suffix: false,
    missingCredentials:
      signed || login
        ? undefined
        : "Run 'az login', or set AZURE_STORAGE_KEY, AZURE_STORAGE_SAS_TOKEN or AZURE_STORAGE_CONNECTION_STRING.",
    locate: async () => ({
      url: await findUrl(),
      headers: { "x-ms-version": API_VERSION, ...(login && { authorization: `Bearer ${await login()}` }) },
    }),
  });
  return {
    noun: "container",
    listPermission: "'l' in a SAS token, or the role Storage Blob Data Reader",
    object(key) {
      const blob = container.getBlobClient(key);
      const permissions = BlobSASPermissions.parse("r");
      return access(() => (hasKey ? blob.generateSasUrl({ permissions, ...terms() }) : blob.url));
    },
    page(prefix, marker) {
      const permissions = ContainerSASPermissions.parse("l");
      // Only its metadata marks a folder that Hadoop made in an account without a hierarchical namespace.
      const listing = { restype: "container", comp: "list", include: "metadata" };
      const query = stringify({ ...listing, ...(prefix && { prefix }), ...(marker && { marker }) });
      return access(async () => {
        const url = hasKey ? await container.generateSasUrl({ permissions, ...terms() }) : container.url;
        return `${url}${url.includes("?") ? "&" : "?"}${query}`;
      });
    },
    readPage: readAzurePage,
  };
}
