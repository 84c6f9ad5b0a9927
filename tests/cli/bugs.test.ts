// Faults of our own are planted in the running command, by a module that Node loads first.
import { expect, test } from "vitest";
import { outcomeOf, scratchFile, spawnCommand } from "../support/command.ts";
import { fixture } from "../support/manifests.ts";

/** Runs `action` whenever the command has parsed a reply from the core. */
const afterStep = (action: string) => `
  let memory;
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, given) {
      const made = new Instance(...given);
      memory = Object.values(made.exports).find((each) => each instanceof WebAssembly.Memory);
      return made;
    },
  });
  const parse = JSON.parse;
  JSON.parse = (text) => {
    const step = parse(text);
    if (step?.status === "done") { ${action} }
    return step;
  };`;

const BUGS = {
  "a trap in the module": afterStep("new Uint8Array(memory.buffer).fill(0xff);"),
  "an exception in the core": afterStep(`
    return { ...step, status: "failed", fault: { kind: "internal", code: "internal", message: "bad_optional_access" } };`),
  "a JavaScript error": afterStep("null.property;"),
  "an error in a callback": afterStep("process.nextTick(() => null.property);"),
  "an unhandled rejection": afterStep("Promise.reject(new Error('forgotten'));"),
};

function runWith(name: string, plant: string, command: string) {
  const module = scratchFile(`${name}.mjs`, plant);
  return outcomeOf(spawnCommand([command, fixture("samples/tiny").path], {}, [`--import=${module}`]));
}

test.for(Object.entries(BUGS))("%s exits 70, and is not blamed on the file or on memory", async ([name, plant]) => {
  for (const command of ["check", "rows"]) {
    const { code, stderr } = await runWith(name.replaceAll(" ", "-"), plant, command);
    expect([code, stderr]).toEqual([70, expect.stringContaining("This is a bug, and says nothing about the file")]);
  }
});

test("an allocation that JavaScript refuses is a lack of memory", async () => {
  const { code, stderr } = await runWith("refused", afterStep("new ArrayBuffer(2 ** 52);"), "rows");
  expect([code, stderr]).toEqual([4, expect.stringContaining("not enough memory")]);
});
