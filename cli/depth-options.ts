import { type Command, Option } from "commander";
import type { DepthParams } from "../lib/node/index.ts";

export interface DepthOptions {
  pages?: boolean;
  footerOnly?: boolean;
}

export function withDepthOptions(command: Command): Command {
  const pages = new Option("--pages", "read every page, to tell headers, levels and values apart");
  return command.addOption(pages.conflicts("footerOnly")).option("--footer-only", "read nothing but the footer");
}

export function depthOf({ pages, footerOnly }: DepthOptions): DepthParams["depth"] {
  return pages ? "pages" : footerOnly ? "footer" : "auto";
}
