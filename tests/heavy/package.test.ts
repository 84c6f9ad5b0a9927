import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { fixture } from "../support/manifests.ts";
import { projectRoot } from "../support/paths.ts";

const folder = mkdtempSync(join(tmpdir(), "underlay-"));
const installed = join(folder, "node_modules", "underlay");

beforeAll(() => {
  // Without scripts, since a rebuild would empty dist/ under the other tests.
  execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder], { cwd: projectRoot });
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  execFileSync("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", `./${tarball}`], { cwd: folder });
}, 600_000);

afterAll(() => rmSync(folder, { recursive: true }));

test("the installed command reads a file", () => {
  const command = join(folder, "node_modules", ".bin", "underlay");
  const { path, manifest } = fixture("samples/tiny");
  const output = execFileSync(command, ["schema", path, "--json"], { cwd: folder });
  expect(JSON.parse(output.toString())).toMatchObject({
    num_rows: manifest.num_rows,
    columns: manifest.columns.map(({ path, physical_type }) => ({ path, physical_type })),
  });
});

test("the package holds the page, and the licences of what is bundled in it", () => {
  const read = (path: string) => readFileSync(join(installed, "dist", "web", path), "utf8");
  expect(read("index.html")).toMatch(/<script[^>]+src="\.\/assets\//);
  expect(read("licenses/javascript.md")).toContain("## preact");
  for (const library of ["Zstandard", "zlib", "Brotli", "Mbed TLS", "JSON for Modern C++", "Emscripten"]) {
    expect(read("licenses/webassembly.md")).toContain(`## ${library}`);
  }
});
