import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { HUGGING_FACE, huggingFaceUrl, splitRepository } from "../http/address.ts";
import type { Access, Bucket, Page } from "./bucket.ts";

/** The size of a file in LFS or Xet is that of its content, not of its pointer. */
interface TreeEntry {
  type: string;
  path: string;
  size: number;
}

/** Looks for a token in the places where Hugging Face's own tools do. Empty if there is none. */
async function findToken({ HF_TOKEN, HF_TOKEN_PATH, HF_HOME, XDG_CACHE_HOME }: NodeJS.ProcessEnv): Promise<string> {
  const home = HF_HOME || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "huggingface");
  const token = HF_TOKEN || (await readFile(HF_TOKEN_PATH || join(home, "token"), "utf8").catch(() => ""));
  return token.replace(/\s/g, "");
}

function access(url: string, token: string): Access {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  return {
    locate: () => ({ url, headers }),
    suffix: true,
    missingCredentials: token ? undefined : "Set HF_TOKEN, or run 'hf auth login'.",
  };
}

/** For an https:// address on Hugging Face's own site. */
export async function huggingFaceAccess(url: URL): Promise<Access> {
  return access(url.href, await findToken(process.env));
}

export async function huggingFaceBucket(name: string): Promise<Bucket> {
  const token = await findToken(process.env);
  const hub = process.env.HF_ENDPOINT?.replace(/\/+$/, "") || HUGGING_FACE;
  const { kind, repository, revision } = splitRepository(name);
  return {
    noun: kind === "buckets" ? "bucket" : "repository or revision",
    listPermission: "a token that may read the repository",
    object: (key) => access(huggingFaceUrl(name, key, hub), token),
    page(prefix, link) {
      // A bucket has no revisions and no folders, so its prefix keeps the slash.
      const [tree, folder] = kind === "buckets" ? ["tree", prefix] : [`tree/${revision}`, prefix.slice(0, -1)];
      const path = `${kind}/${repository}/${tree}${folder && `/${encodeURIComponent(folder)}`}`;
      const first = new URL(`${hub}/api/${path}?recursive=true`);
      const url = new URL(link ?? first, first);
      // The server chooses where a link leads, and the token is for the hub alone.
      return access(url.href, url.origin === first.origin ? token : "");
    },
    readPage,
    lacksFolder: ({ headers }) => headers.get("x-error-code") === "EntryNotFound",
  };
}

function readPage(text: string, headers: Headers): Page {
  const tree: TreeEntry[] = JSON.parse(text);
  const next = /<([^>]*)>[^<]*;\s*rel="?next\b/i.exec(headers.get("link") ?? "")?.[1];
  if (next && !/^https?:$/.test(new URL(next, HUGGING_FACE).protocol))
    throw new Error("the link is not to a web address");
  return {
    objects: tree.filter(({ type }) => type === "file").map(({ path, size }) => ({ key: path, size })),
    next,
  };
}
