import { expect, test } from "vitest";
import { exposeMemory } from "./expose-memory.ts";
import { expectText, OWN_CONTEXT, pageUnderTest, pickedBytes, region, showView } from "./support.ts";

const app = pageUnderTest();

test("a dead worker is replaced, and the place and the edits are kept", async () => {
  // Byte 67 is the first value of order_id.
  const page = await app.open("sample=tiny&tab=rows&byte=67");
  await page.getByRole("button", { name: "Flip bit 6" }).click();
  const cell = page.getByRole("grid", { name: "Rows" }).getByRole("gridcell").first();
  await expectText(cell).toBe("65");

  const [dying] = page.workers();
  await dying!.evaluate("setTimeout(close)");
  await expectText(page.getByRole("main")).toContain("was restarted");
  await expect.poll(() => page.workers().filter((worker) => worker !== dying).length).toBe(1);
  await expect.poll(() => pickedBytes(page)).toBe("41");
  await cell.click();
  await expectText(region(page, "Inspector").locator(".inspector-title")).toBe("65");
});

test("a trap in the module is reported, and the reader restarts in the same place", async () => {
  const page = await app.open("sample=tiny&tab=rows&node=footer/num_rows", OWN_CONTEXT);
  await exposeMemory(page);
  const inspector = region(page, "Inspector");
  const rows = page.getByRole("grid", { name: "Rows" });
  await expectText(inspector).toMatch(/footer\/num_rows.*int8/s);
  await expectText(rows).toContain("8600");

  // On an empty message, every pointer is put outside the memory, so the module's next call traps.
  const [trapping] = page.workers();
  await trapping!.evaluate(
    `addEventListener("message", ({ data }) => data ?? new Uint8Array(memory.buffer).fill(0xff))`,
  );
  // Only the view whose call traps shows the crash. At any earlier time, the next call could be another view's.
  await page.evaluate(`{
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...given) {
      if (JSON.stringify(given[0]).includes('"op":"columns"')) {
        Worker.prototype.postMessage = post;
        this.postMessage(null);
      }
      post.apply(this, given);
    };
  }`);
  await showView(page, "Columns");
  await expectText(page.getByRole("main")).toContain(
    "The reader stopped (memory access out of bounds) and was restarted",
  );
  await expect.poll(() => page.workers().map((worker) => worker === trapping)).toEqual([false]);
  await expectText(region(page, "Views")).toMatch(/crashed.*This is a bug/s);

  await expectText(inspector).toContain("footer/num_rows");
  await expectText(page.getByRole("treeitem", { selected: true })).toContain("num_rows");
  await showView(page, "Rows");
  await rows.getByRole("gridcell", { name: "8600" }).click();
  // 8600 is 0x2198.
  await expect.poll(() => pickedBytes(page)).toBe("98 21 00 00 00 00 00 00");
});

test("an error that nothing catches is shown as a bug", async () => {
  const page = await app.open("sample=tiny");
  await page.evaluate("dispatchEvent(new ErrorEvent('error', { error: new TypeError('planted') }))");
  await expectText(page.getByRole("alert")).toContain("Underlay itself failed (planted). This is a bug");
});
