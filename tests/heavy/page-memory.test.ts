import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exposeMemory } from "../page/expose-memory.ts";
import { expectText, pageUnderTest } from "../page/support.ts";
import { fixture } from "../support/manifests.ts";

const app = pageUnderTest();

test("opening a hundred files does not grow the WebAssembly memory", { timeout: 600_000 }, async () => {
  const page = await app.open("", { viewport: { width: 900, height: 400 } });
  await exposeMemory(page);
  await page.getByRole("main").waitFor();

  // Each file has a megabyte more of footer for the reader to hold, so that a leak would outgrow the starting memory.
  const { path, manifest } = fixture("samples/tiny");
  const slack = 2 ** 20;
  const tiny = readFileSync(path);
  tiny.writeUInt32LE(manifest.footer_length + slack, tiny.length - 8);

  async function memoryAfterOpening(count: number): Promise<number> {
    await page.evaluate(
      async ({ bytes, slack, count }) => {
        const parts = [Uint8Array.from(bytes.slice(0, -8)), new Uint8Array(slack), Uint8Array.from(bytes.slice(-8))];
        for (let index = 0; index < count; index++) {
          const name = `${index}-of-${count}.parquet`;
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File(parts, name));
          dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
          while (document.querySelector("h1")?.textContent !== name) await new Promise(requestAnimationFrame);
        }
      },
      { bytes: [...tiny], slack, count },
    );
    await expectText(page.getByRole("banner")).toMatch(/4 rows.*read 1\.05 MB/s);
    return page.workers()[0]!.evaluate<number>("memory.buffer.byteLength");
  }
  const warm = await memoryAfterOpening(5);
  expect(warm).toBeLessThan(90 * slack);
  expect(await memoryAfterOpening(100)).toBe(warm);
});
