import { expect, test } from "vitest";
import { fixture } from "../support/manifests.ts";
import { expectText, pageUnderTest } from "./support.ts";

const app = pageUnderTest();

test("bounds that a writer is known to get wrong carry the reason, and others do not", async () => {
  const unreliable = await app.openFile(fixture("cases/pruning-category-bounds").path, "tab=columns&chunks=0");
  await unreliable
    .getByRole("img", { name: /Not to be trusted: .*fastparquet/ })
    .first()
    .waitFor();
  await unreliable.getByRole("tab", { name: "Summary" }).click();
  const withheld = unreliable.getByRole("cell", { name: "the stored bounds may be wrong" }).first();
  expect(await withheld.getAttribute("title")).toContain("fastparquet");

  const sound = await app.open("sample=tiny&tab=columns");
  await expectText(sound.getByRole("main")).toContain("INT64");
  expect(await sound.getByRole("img", { name: /Not to be trusted/ }).count()).toBe(0);
});
