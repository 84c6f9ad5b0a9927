import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { protocolTypes, typesPath } from "../../tools/protocol-types.ts";

test("lib/protocol.ts is what `npm run types` makes of core/protocol", () => {
  expect(readFileSync(typesPath, "utf8")).toBe(protocolTypes());
});
