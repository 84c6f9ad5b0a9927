import { expect, test } from "vitest";
import { underlay } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";

const nested = fixture("samples/nested");

test.each(["post code", "ADDRESS_POSTCODE", "Postc"])("--search %j finds the one column", async (text) => {
  const { stdout } = await underlay(["schema", nested.path, "--search", text, "--json"]);
  const { path, physical_type } = nested.manifest.columns.find(({ path }) => path.at(-1) === "postcode")!;
  expect(JSON.parse(stdout).columns).toMatchObject([{ path, physical_type }]);
});

test("a search that finds nothing says so", async () => {
  const { code, stdout, stderr } = await underlay(["schema", nested.path, "--search", "price list", "--json"]);
  expect([code, JSON.parse(stdout).columns, stderr]).toEqual([0, [], expect.stringContaining("No column's name")]);
});

test("nested fields are named by their kind", async () => {
  expect((await underlay(["schema", nested.path])).stdout).toMatch(
    /^ +items +LIST\n\d +items\.list.*^ +labels +MAP$/ms,
  );
  expect((await underlay(["schema", fixture("cases/variant-shredded").path])).stdout).toMatch(/^ +v +VARIANT/m);
});

test("a plaintext footer lists the keys that its columns need", async () => {
  const { path, keysPath } = fixture("cases/encrypted-plaintext-footer");
  expect((await underlay(["schema", path])).stdout).toMatch(/plaintext footer; keys: .*'customer' \(not given\)/);
  expect((await underlay(["schema", path, "--keys", keysPath])).stdout).toMatch(/keys: .*'customer'(,|\n)/);
});
