// Moves the code that opening a file and clicking a byte never run into a second module, which loads on first use.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Variables } from "./process.ts";

/** Where the later module begins. All that only these functions lead to goes with them. */
const LATER = new RegExp(
  [
    "(recover|advise|trial|table|accident|properties)::",
    "(RowGroupFacts|ChunkLines|Restore|Original|Attribute)Job|PropertyReport::finish|writeCsvRows",
    "(Recover|Diff|Sizes|Pages|Tree|Rows|Scan|GapCurve)Job",
    "convert(Value|Predicate)|underlay::Run::",
    // Few files are encrypted, or compressed with Brotli.
    "Brotli|mbedtls",
  ].join("|"),
);
/** Identical functions are merged under any one of their names, so a small one's name says nothing about its callers. */
const SMALLEST_ENTRY = 60;

const FEATURES = "bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int sign-ext simd"
  .split(" ")
  .map((feature) => `--enable-${feature}`);
/** Functions with like names have like code, which gzip sees only when they are neighbours. */
const FINISH = ["--reorder-functions-by-name", "--strip-debug", "--optimize-level=3", "--optimize-stack-ir"];

/** The functions that can be reached, from an export or through a pointer, without passing into `LATER`. */
function functionsToKeep(callGraph: string, sizes: string): Set<string> {
  const large = [...sizes.matchAll(/^\s*(\S+) : (\d+)$/gm)].filter(([, , size]) => Number(size) >= SMALLEST_ENTRY);
  const later = new Set(large.flatMap(([, name = ""]) => (LATER.test(name) ? name : [])));
  const callees = new Map<string, string[]>();
  for (const [, caller = "", callee = ""] of callGraph.matchAll(/^ {2}"(\S+)" -> "(\S+)"/gm)) {
    callees.set(caller, [...(callees.get(caller) ?? []), callee]);
  }
  const roots = [...callGraph.matchAll(/^ {2}"(\S+)" \[style="filled(?:", fillcolor="gray|, rounded)"/gm)];
  const kept = new Set(roots.flatMap(([, name = ""]) => (later.has(name) ? [] : name)));
  for (const name of kept) for (const callee of callees.get(name) ?? []) if (!later.has(callee)) kept.add(callee);
  return kept;
}

/** From `linked`, which has its functions' names, writes underlay.wasm and later.wasm into `folder`. */
export function splitModule(linked: string, folder: string, tools: Variables): void {
  const binaryen = (program: string, ...args: string[]) =>
    execFileSync(join(`${tools.EM_BINARYEN_ROOT}`, "bin", program), [...args, ...FEATURES], {
      cwd: folder,
      encoding: "utf8",
      maxBuffer: 2 ** 30,
    });
  const print = (pass: string) => binaryen("wasm-opt", linked, pass, "--quiet");
  const sizes = print("--nm");
  const kept = functionsToKeep(print("--print-call-graph"), sizes);
  const moved = [...sizes.matchAll(/^\s*(\S+) : \d+$/gm)].flatMap(([, name = ""]) => (kept.has(name) ? [] : name));
  writeFileSync(`${linked}.later`, moved.join("\n"));
  binaryen("wasm-split", linked, `--split-funcs=@${linked}.later`, "-g", "-o1", "underlay.wasm", "-o2", "later.wasm");
  for (const name of ["underlay.wasm", "later.wasm"]) binaryen("wasm-opt", name, "-o", name, ...FINISH);
}
