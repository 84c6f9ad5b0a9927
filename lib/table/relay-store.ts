// The page's side of a table that the command relays.
import { sourceFailure, UnderlayError } from "../error.ts";
import { readRelayHeader } from "../http/relay-headers.ts";
import { RELAY_ROUTES, type RelayedEntry, type RelayedTable } from "./relay-protocol.ts";
import type { Location, Store } from "./store.ts";

function joined(folder: string, path: string): string {
  if (path === "") return folder;
  return (folder === "." ? "" : folder.replace(/\/?$/, "/")) + path;
}

async function get(url: string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch(() => null);
  signal?.throwIfAborted();
  if (response?.ok) return response;
  const fault = response && readRelayHeader(response.headers, "underlay-fault");
  if (fault) throw new UnderlayError(fault);
  throw sourceFailure(
    "unreachable",
    "No command is relaying a table here. Run 'underlay FOLDER' and open its address.",
  );
}

/** `page` is the address of the page that the command serves. */
export async function locateRelayed(page: string, signal?: AbortSignal) {
  const urlOf = (route: string, path: string) => new URL(`${route}?${new URLSearchParams({ path })}`, page).href;
  const described: RelayedTable = await (await get(new URL(RELAY_ROUTES.table, page).href, signal)).json();
  const { remote, names, knowsMagic, version, ...place } = described;

  /** `top` is "" for the table's own store, and otherwise the bucket or volume that its log names. */
  const storeAt = (top: string): Store => ({
    remote,
    async *list(folder, options) {
      yield await (await get(urlOf(RELAY_ROUTES.list, top + folder), options.signal)).json();
    },
    async read(path, options) {
      return new Uint8Array(await (await get(urlOf(RELAY_ROUTES.read, top + path), options.signal)).arrayBuffer());
    },
    nameOf(path) {
      if (top !== "") return top + path;
      if (path.startsWith(place.folder)) return joined(names.folder, path.slice(place.folder.length));
      return joined(names.root, path);
    },
    inputOf: (path) => urlOf(RELAY_ROUTES.ranges, top + path),
    hasMagic: knowsMagic ? async (entry) => magicOf(entry) : undefined,
  });
  const location: Location = { ...place, store: storeAt(""), storeAt: async (top) => storeAt(top) };
  return { location, version };
}

function magicOf({ path, hasMagic }: RelayedEntry): boolean {
  if (hasMagic === undefined) throw sourceFailure("unreadable", `${path} cannot be read.`);
  return hasMagic;
}
