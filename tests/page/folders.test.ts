import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const web = new URL("../../web/", import.meta.url);
const order =
  `state theme ui edit query map structure hex values inspector columns rows timeline recording pruning sizes findings
  diff table keys tours summary start shell`.split(/\s+/);

// public/ is copied as it is, and imports nothing.
test("each folder of the page uses only those before it", () => {
  const folders = readdirSync(web, { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && entry.name !== "public",
  );
  expect(folders.map(({ name }) => name).sort()).toEqual(order.toSorted());
  for (const [rank, folder] of order.entries()) {
    for (const name of readdirSync(new URL(folder, web))) {
      const used = [...readFileSync(new URL(`${folder}/${name}`, web), "utf8").matchAll(/"\.\.\/(\w+)\//g)];
      const later = used.map((match) => match[1]!).filter((other) => order.indexOf(other) > rank);
      expect(later, `${folder}/${name}`).toEqual([]);
    }
  }
});
