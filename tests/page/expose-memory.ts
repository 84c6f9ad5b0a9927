import type { Page } from "playwright-core";

/** Reloads the page with workers that keep their module's memory in the global `memory`. */
export async function exposeMemory(page: Page): Promise<void> {
  const watchMemory = `{
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct(Instance, given) {
        const made = new Instance(...given);
        self.memory ??= Object.values(made.exports).find((each) => each instanceof WebAssembly.Memory);
        return made;
      },
    });
  }`;
  await page.context().route(/\/worker-[^/]*\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: watchMemory + (await response.text()) });
  });
  await page.reload();
}
