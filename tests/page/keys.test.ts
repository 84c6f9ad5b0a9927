import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fixture } from "../support/manifests.ts";
import { expectAccessible, expectText, pageUnderTest, region } from "./support.ts";

const app = pageUnderTest();
const encrypted = fixture("cases/encrypted-columns");
const { keys } = JSON.parse(readFileSync(encrypted.keysPath, "utf8")) as { keys: Record<string, string> };
const firstRow = new RegExp(Object.values(encrypted.manifest.rows[0]!).join("\\s+"));

test("typed keys open an encrypted file, a wrong one is refused, and none is kept anywhere", async () => {
  const page = await app.openFile(encrypted.path, "tab=rows");
  await page.getByRole("button", { name: "Enter keys" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Key footer").fill("ff".repeat(16));
  await page.keyboard.press("Enter");
  await expectText(dialog.getByRole("alert")).toMatch(/key/i);
  await expectAccessible(page);

  await dialog.getByLabel("Key footer").fill(` 0x${keys.footer!.toUpperCase()} `);
  await page.keyboard.press("Enter");
  await dialog.getByLabel("Key customer").fill(keys.customer!);
  await dialog.getByLabel("Key country").fill(keys.country!);
  await page.keyboard.press("Enter");
  await dialog.waitFor({ state: "detached" });
  await expectText(page.getByRole("grid", { name: "Rows" })).toMatch(firstRow);

  const kept = page.url() + JSON.stringify(await page.context().storageState({ indexedDB: true }));
  for (const key of Object.values(keys)) expect(kept.toLowerCase()).not.toContain(key);
});

test.for(["encrypted-columns", "encrypted-plaintext-footer"])("in %s, a wrong column key is named", async (name) => {
  const file = fixture(`cases/${name}`);
  const right: Record<string, string> = JSON.parse(readFileSync(file.keysPath, "utf8")).keys;
  const page = await app.openFile(file.path, "tab=rows");
  await page.getByRole("button", { name: "Keys", exact: true }).click();
  const dialog = page.getByRole("dialog");
  const load = (keys: Record<string, string>) =>
    dialog.locator('input[type="file"]').setInputFiles({
      name: "keys.json",
      mimeType: "application/json",
      buffer: Buffer.from(JSON.stringify({ keys })),
    });
  await load({ unrelated: right.customer! });
  await expectText(dialog.getByRole("alert")).toContain("None of these keys");
  await load({ ...right, customer: "ff".repeat(16) });
  await expectText(dialog.getByRole("alert")).toBe("The key “customer” does not work.");
  await expectAccessible(page);
  await dialog.getByLabel("Key customer").fill(right.customer!);
  await dialog.getByLabel("Key customer").press("Enter");
  await dialog.waitFor({ state: "detached" });
});

test("the size of a column whose metadata needs a key is unknown, not 0 B", async () => {
  const file = fixture("cases/encrypted-columns");
  const { footer } = JSON.parse(readFileSync(file.keysPath, "utf8")).keys;
  const page = await app.openFile(file.path, "tab=columns");
  await page.getByRole("button", { name: "Keys", exact: true }).click();
  await page.getByRole("dialog").getByLabel("Key footer").fill(footer);
  await page.keyboard.press("Enter");
  await expectText(page.locator('[role="grid"][aria-label="Columns"]')).toContain("unknown");
  await expectText(page.locator('[role="grid"][aria-label="Columns"]')).not.toMatch(/\b0 B/);
});

test("a key file opens it at once", async () => {
  const page = await app.openFile(encrypted.path, "tab=rows");
  await page.getByRole("button", { name: "Keys", exact: true }).click();
  await page.getByRole("dialog").locator('input[type="file"]').setInputFiles(encrypted.keysPath);
  await expectText(page.getByRole("grid", { name: "Rows" })).toMatch(firstRow);
});

test("a cell that needs a key offers to take one, in a field that no spelling checker sees", async () => {
  const page = await app.openFile(fixture("cases/encrypted-plaintext-footer").path, "tab=rows&row=1&field=1");
  await region(page, "Inspector").getByRole("button", { name: "Enter keys" }).click();
  expect(await page.getByRole("dialog").getByLabel("Key customer").getAttribute("spellcheck")).toBe("false");
});
