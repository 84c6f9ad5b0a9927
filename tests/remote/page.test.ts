import { build, type Rolldown } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { pageUnderTest } from "../page/support.ts";
import { type Served, serve } from "../support/command.ts";
import { fixture, padded } from "../support/manifests.ts";
import { type Behaviour, RangeServer, WORKABLE_BEHAVIOURS } from "../support/range-server.ts";

const sorted = fixture("samples/sorted");
const object = padded(sorted, 1_000_000);
const firstCustomer = String(sorted.manifest.rows[0]!.customer_id);

const app = pageUnderTest();
let site: Served;
beforeAll(async () => {
  site = await serve([]);
});
afterAll(() => site?.[Symbol.asyncDispose]());

async function visit(address: string) {
  const page = await app.visit(address);
  const shows = (text: string | RegExp) => expect.poll(() => page.locator("body").innerText()).toMatch(text);
  return { page, shows, [Symbol.asyncDispose]: () => page.close() };
}

const linkTo = (src: string, tab = "rows") => `${site.url}#${new URLSearchParams({ src, tab })}`;

test.each(Object.entries(WORKABLE_BEHAVIOURS))(
  "rows are shown with %s, and no preflight is needed",
  async (_, behaviour) => {
    await using server = await RangeServer.start(object, behaviour);
    await using tab = await visit(linkTo(server.url));
    await tab.shows("800 rows");
    await tab.shows(firstCustomer);
    expect(server.log.map(({ method }) => method)).not.toContain("OPTIONS");
  },
);

test.each<[Behaviour, number]>([
  [{}, 4],
  [{ contentRange: "hidden", suffix: 400 }, 6],
])("opening from a server with %j takes at most %i requests, all counted in the header", async (behaviour, most) => {
  await using server = await RangeServer.start(object, behaviour);
  await using tab = await visit(linkTo(server.url, "columns"));
  await tab.shows("800 rows");
  await tab.page.waitForTimeout(1000);
  await tab.shows(`in ${server.log.length} requests`);
  expect(server.log.length).toBeLessThanOrEqual(most);
});

test("a blocked read shows the CORS rule and the command, and neither they nor the address keep the signature", async () => {
  await using server = await RangeServer.start(object, { cors: "none" });
  await using tab = await visit(linkTo(`${server.url}?X-Amz-Signature=SECRET`));
  await tab.shows(/browser blocked the read/);
  await tab.shows(`"AllowedOrigins": ["${new URL(site.url).origin}"]`);
  await tab.shows("underlay '");
  await expect.poll(() => tab.page.url()).not.toContain("SECRET");
  expect(await tab.page.content()).not.toContain("SECRET");
});

test("the command opens that same object through its relay", async () => {
  await using server = await RangeServer.start(object, { cors: "none" });
  await using relay = await serve([server.url]);
  await using tab = await visit(`${relay.url}&tab=rows`);
  await tab.shows(firstCustomer);
  await tab.shows("data.parquet");
});

test.each(["ignored", "gzipped"] as const)("with ranges %s, the download is offered and works", async (ranges) => {
  await using server = await RangeServer.start(object, { ranges });
  await using tab = await visit(linkTo(server.url));
  await tab.shows("The transfer was stopped");
  await tab.page.getByRole("button", { name: /Download/ }).click();
  await tab.shows("800 rows");
});

test("a replaced object is reported and none of it is shown", async () => {
  await using server = await RangeServer.start(padded(sorted, 1_000_000));
  server.behaviour.refuse = () => {
    if (server.log.length === 2) server.replace(object);
    return null;
  };
  await using tab = await visit(linkTo(server.url));
  await tab.shows("changed while it was being read");
  expect(await tab.page.locator("body").innerText()).not.toContain("800 rows");
});

test.each([
  [403, /refused/],
  [404, /does not exist/],
])("HTTP %i has its message", async (status, message) => {
  await using server = await RangeServer.start(object, { refuse: () => ({ status }) });
  await using tab = await visit(linkTo(server.url));
  await tab.shows(message);
});

test("parallel ranges of one URL overlap, which Chromium's cache would prevent", async () => {
  const lib = { entry: "lib/http/open-source.ts", formats: ["iife" as const], name: "host" };
  const [bundle] = (await build({
    configFile: false,
    logLevel: "error",
    build: { lib, write: false },
  })) as Rolldown.RolldownOutput[];
  await using server = await RangeServer.start(object, { delayMs: 500 });
  await using tab = await visit(site.url);
  await tab.page.evaluate(`(async () => {
    ${bundle!.output[0].code}
    const source = await host.openSource("${server.url}");
    const read = (start) => source.read({ start, end: start + 1000, phase: "data", why: "" }, { round: 1 });
    await Promise.all([1e5, 2e5, 3e5, 4e5].map(read));
  })()`);
  expect(server.maxAtOnce).toBe(4);
});
