import { expect, test } from "vitest";
import { fixture } from "../support/manifests.ts";
import { drop, expectText, OWN_CONTEXT, pageUnderTest, showView } from "./support.ts";

const app = pageUnderTest();
const { path, manifest } = fixture("cases/codec-brotli-v1");
const note = String(manifest.rows!.find((row) => row.note)!.note);

test("Brotli's dictionary is fetched only for a page that needs it, and again after a failure", async () => {
  const page = await app.open("sample=tiny&tab=rows", OWN_CONTEXT);
  let asked = 0;
  await page.context().route(/brotli-dictionary/, (route) => (++asked === 1 ? route.abort() : route.continue()));
  await page.reload();
  const rows = page.getByRole("grid", { name: "Rows" });
  await expectText(rows).toContain("country");
  expect(asked).toBe(0);

  await drop(page, "first.parquet", path);
  await expect.poll(() => asked).toBeGreaterThan(0);
  await drop(page, "second.parquet", path);
  await expectText(page.getByRole("banner")).toContain("second.parquet");
  await showView(page, "Rows");
  await expectText(rows).toContain(note);
  expect(asked).toBe(2);
});
