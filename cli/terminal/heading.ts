import { print } from "./output.ts";
import { paint, roomIn, safe } from "./text.ts";

/** A source's name, with its main figures beside it or, after a long one, beneath. */
export function printHeading(name: string, facts: string[]): Promise<void> {
  const [title, figures] = [paint("bold", safe(name)), facts.join(" · ")];
  return print(`${name}  ${figures}`.length <= roomIn(process.stdout) ? `${title}  ${figures}` : [title, figures]);
}
