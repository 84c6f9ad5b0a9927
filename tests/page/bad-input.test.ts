import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scratch } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";
import { runPython } from "../support/python.ts";
import { clickByte, drop, expectByte, expectText, pageUnderTest, region, showView } from "./support.ts";

const app = pageUnderTest();
const tiny = readFileSync(fixture("samples/tiny").path);

test("what is not Parquet is named in a banner, and its bytes can still be read", async () => {
  const page = await app.open();
  const inputs: [name: string, bytes: Buffer, cause: RegExp][] = [
    ["table", Buffer.from("id,name\n1,Ada\n2,Grace\n3,Edsger\n"), /CSV/],
    ["packed", gzipSync(tiny), /gzip/],
    ["pointer", Buffer.from("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"), /LFS/],
    ["denied", Buffer.from("<!DOCTYPE html><html><body>403 Forbidden</body></html>"), /HTML/],
    ["part", tiny.subarray(0, 300), /cut|truncat/i],
  ];
  for (const [name, bytes, cause] of inputs) {
    await drop(page, `${name}.parquet`, bytes);
    await expectText(page.getByRole("heading", { level: 1 })).toContain(name);
    await expectText(page.getByRole("alert").first()).toMatch(cause);
    await clickByte(page, 1);
    await expectByte(page, 1).toMatchObject({ hex: bytes.toString("hex", 1, 2) });
    await expectText(region(page, "Inspector")).toContain("1 byte at 0x1");
  }
  await drop(page, "nothing.parquet", new Uint8Array());
  await expectText(page.getByRole("alert").first()).toMatch(/empty/);
});

test("a page that fails its checksum marks its cells, and no others", async () => {
  const { path, manifest } = fixture("samples/pages-v2");
  const bytes = readFileSync(path);
  const chunk = manifest.row_groups[0]!.chunks[0]!;
  bytes[chunk.data_page_offset + chunk.total_compressed_size - 1]! ^= 1;
  const page = await app.open("file=flipped.parquet&tab=rows&row=59");
  await drop(page, "flipped.parquet", bytes);
  const row = page.getByRole("grid", { name: "Rows" }).getByRole("row", { selected: true });
  await expectText(row).toMatch(new RegExp(`^59\\s+damaged\\s.*${manifest.rows[59]!.amount_cents}$`, "s"));
  await row.getByText("damaged").click();
  await expectText(region(page, "Inspector").getByRole("alert")).toMatch(/checksum|CRC/i);
});

test("rows whose position is lost are not called damaged, and later rows are read", async () => {
  const { damage } = runPython<{ damage: Record<string, { path: string }> }>("false_metadata", scratch);
  const page = await app.openFile(damage["list-twice"]!.path, "tab=rows&row=39");
  const grid = page.getByRole("grid", { name: "Rows" });
  await expectText(grid).toMatch(/39\s+position lost\s/);
  await grid.press("ArrowDown");
  await expectText(grid.getByRole("row", { selected: true })).toMatch(/^40\s+40\s+\[40\]/);
  expect(await grid.innerText()).not.toContain("damaged");
});

test("markup in names, values and metadata stays text", async () => {
  const markup = "<img src=x onerror=";
  const page = await app.openFile(fixture("cases/hostile-text").path, "tab=columns&column=0");
  for (const name of ["Structure", "Inspector", "Views"]) await expectText(region(page, name)).toContain(markup);
  await expectText(region(page, "Structure")).toContain("\\u202eright to left");
  await page.getByRole("radio", { name: "Metadata" }).check();
  await expectText(page.getByRole("grid", { name: "Key-value metadata" })).toContain("__proto__");
  await showView(page, "Rows");
  await expectText(page.getByRole("grid", { name: "Rows" }).getByRole("gridcell").first()).toContain(markup);
  expect(await page.locator("main :is(img, script)").count()).toBe(0);
  expect(await page.evaluate("window.injected")).toBeUndefined();
});

test("a link to a place that the file lacks says so", async () => {
  const page = await app.open("sample=tiny&node=row_group/7");
  await expectText(region(page, "Inspector").getByRole("alert")).toContain("row_group/7");
  await page.goto(page.url().replace("sample=tiny", "sample=nonesuch"));
  await expectText(page.getByRole("main")).toContain("no sample named “nonesuch”");
});
