import type { HostFault } from "../error.ts";
import type { Keys } from "../protocol.ts";

/** What the command's server says about the source that it relays. */
export interface RelayedSource {
  name: string;
  remote: boolean;
  notes: readonly string[];
  /** From `--keys`. */
  keys?: Keys;
}

interface RelayHeaders {
  "underlay-source": RelayedSource;
  "underlay-fault": HostFault;
}

export function relayHeader<Name extends keyof RelayHeaders>(name: Name, value: RelayHeaders[Name]): [string, string] {
  return [name, encodeURIComponent(JSON.stringify(value))];
}

export function readRelayHeader<Name extends keyof RelayHeaders>(
  headers: Headers,
  name: Name,
): RelayHeaders[Name] | null {
  const value = headers.get(name);
  return value === null ? null : JSON.parse(decodeURIComponent(value));
}
