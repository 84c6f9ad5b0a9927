// Translates the structs of core/protocol into TypeScript. Anything but the few forms that they keep to is an error.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, TaskError } from "./process.ts";

const folder = join(root, "core", "protocol");
export const typesPath = join(root, "lib", "protocol.ts");

const PRELUDE = `// Generated from core/protocol by \`npm run types\`. Do not edit.

/** Half-open. Offsets are exact as numbers up to 2^53; never apply a bitwise operator to one. */
export interface Span {
  start: number;
  end: number;
}

/** \`Line\` is the type of the JSON Lines that a streaming operation leaves in the bulk bytes, whole lines a step. */
export interface Operation<Params, Result, Line = never> {
  params: Params;
  result: Result;
  line: Line;
}
`;

const EPILOGUE = `export type OperationName = keyof Operations;
export type ParamsOf<Name extends OperationName> = Operations[Name]["params"];
export type ResultOf<Name extends OperationName> = Operations[Name]["result"];
export type LineOf<Name extends OperationName> = Operations[Name]["line"];
`;

const union = (types: string[]) => types.join(" | ");
const TEMPLATES: Record<string, (types: string[]) => string> = {
  optional: ([type]) => `${type} | null`,
  vector: ([type = ""]) => (type.includes("|") ? `(${type})[]` : `${type}[]`),
  variant: union,
  Word: union,
  "std::map": (types) => `Record<${types.join(", ")}>`,
  Operation: (types) => `Operation<${types.join(", ")}>`,
};

/** Takes one type off the front of the tokens. */
function takeType(tokens: string[]): string {
  const name = tokens.shift() ?? "";
  if (tokens[0] !== "<") {
    if (/^(u?int\d+_t|double)$/.test(name)) return "number";
    return { bool: "boolean", string_view: "string", Raw: "unknown" }[name] ?? name;
  }
  const types: string[] = [];
  while (tokens.shift() !== ">") types.push(takeType(tokens));
  const template = TEMPLATES[name];
  if (!template) throw new TaskError(`core/protocol uses ${name}<> where it has no TypeScript form`);
  return template(types);
}

const translate = (type: string) => takeType(type.match(/"[^"]*"|[\w:]+|[<>,]/g) ?? []);

function documentation(comment: string, indent = ""): string {
  const lines = [...comment.matchAll(/\/\/\/ (.*)/g)].map(([, line]) => line);
  if (lines.length <= 1) return lines.map((line) => `${indent}/** ${line} */\n`).join("");
  return `${indent}/**\n${lines.map((line) => `${indent} * ${line}\n`).join("")}${indent} */\n`;
}

/** The matches of `pattern`, which must account for all of `text`. */
function parseAll(text: string, pattern: RegExp): RegExpExecArray[] {
  const rest = text.replace(pattern, "").trim();
  if (rest) throw new TaskError(`core/protocol has a declaration that cannot be translated: ${rest.split("\n")[0]}`);
  return [...text.matchAll(pattern)];
}

function interfaceOf(name: string, body: string): string {
  if (body === "") return `export type ${name} = Record<never, never>;\n`;
  const bases: string[] = [];
  let members = "";
  const member = /((?: {2}\/\/\/.*\n)*) {2}([^;=(/]+) (\w+)( = false)?;\n/g;
  for (const [, comment = "", declared = "", key, isFlag] of parseAll(body, member)) {
    const omittable = /^Omittable<(.*)>$/s.exec(declared)?.[1];
    const base = /^Inline<(.*)>$/.exec(omittable ?? declared)?.[1];
    const mark = omittable || isFlag ? "?" : "";
    if (base) bases.push(omittable ? `Partial<${base}>` : base);
    else members += `${documentation(comment, "  ")}  ${key}${mark}: ${translate(omittable ?? declared)};\n`;
  }
  return `export interface ${name}${bases.length > 0 ? ` extends ${bases.join(", ")}` : ""} {${members && `\n${members}`}}\n`;
}

function declarationsOf(header: string): string[] {
  const text = /namespace underlay::protocol \{(.*)\} {2}\/\/ namespace/s.exec(header)?.[1] ?? header;
  const declaration = /((?:\/\/\/.*\n)*)(?:using (\w+) =([^;]+);|struct (\w+) \{(|[\s\S]*?\n)\};)/g;
  return parseAll(text, declaration).map(
    ([, comment = "", alias, type = "", struct = "", body = ""]) =>
      documentation(comment) + (alias ? `export type ${alias} = ${translate(type)};\n` : interfaceOf(struct, body)),
  );
}

/** What lib/protocol.ts should hold. */
export function protocolTypes(): string {
  const headers = readdirSync(folder).filter((name) => name !== "forms.hpp");
  const declarations = headers.sort().flatMap((name) => declarationsOf(readFileSync(join(folder, name), "utf8")));
  const groups = declarations.flatMap((text) => /^export interface (\w+Operations) /m.exec(text)?.[1] ?? []);
  const operations = `/** Everything that the core answers. */\nexport interface Operations\n  extends ${groups.join(",\n    ")} {}\n`;
  return [PRELUDE, ...declarations, operations, EPILOGUE].join("\n");
}
