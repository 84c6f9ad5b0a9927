import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { huggingFaceUrl, redact, schemeOf } from "../http/address.ts";
import type { Endpoint } from "../http/endpoint.ts";

/** Looks for a token in the places where Hugging Face's own tools do. Empty if there is none. */
async function findToken({ HF_TOKEN, HF_TOKEN_PATH, HF_HOME, XDG_CACHE_HOME }: NodeJS.ProcessEnv): Promise<string> {
  const home = HF_HOME || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "huggingface");
  const token = HF_TOKEN || (await readFile(HF_TOKEN_PATH || join(home, "token"), "utf8").catch(() => ""));
  return token.replace(/\s/g, "");
}

export async function huggingFaceEndpoint(url: URL, address: string): Promise<Endpoint> {
  const token = await findToken(process.env);
  const mirror = schemeOf(address) === "hf" && process.env.HF_ENDPOINT?.replace(/\/+$/, "");
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  const target = { url: mirror ? huggingFaceUrl(address, mirror) : url.href, headers };
  return {
    name: redact(address),
    locate: () => target,
    suffix: true,
    missingCredentials: token ? undefined : "Set HF_TOKEN, or run 'hf auth login'.",
  };
}
