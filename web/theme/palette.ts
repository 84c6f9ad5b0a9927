import type { ColourCategory, Phase } from "../../lib/index.ts";
import { useDark } from "./media.ts";

/** Colour is never the only cue: wherever a category is drawn, this name is within reach. */
export const categoryNames: Record<ColourCategory, string> = {
  data: "values",
  levels: "levels",
  dictionary: "dictionary",
  header: "page header",
  index: "page index",
  bloom: "Bloom filter",
  footer: "footer",
  frame: "magic and length",
  encrypted: "encrypted",
  unclaimed: "unclaimed",
  damaged: "damaged",
};

export const phaseNames: Record<Phase, string> = {
  listing: "listing and log",
  footer: "footer",
  index: "indexes",
  data: "data",
};

/** The tokens of tokens.css, resolved for the current theme, since a canvas cannot read CSS variables. */
function resolvePalette() {
  const probe = document.body.appendChild(document.createElement("span"));
  const computed = getComputedStyle(probe);
  const colour = (token: string) => {
    probe.style.color = `var(--${token})`;
    return computed.color;
  };
  const family = <Name extends string>(prefix: string, names: Record<Name, string>) =>
    Object.fromEntries(Object.keys(names).map((name) => [name, colour(`${prefix}-${name}`)])) as Record<Name, string>;
  const palette = {
    category: family("category", categoryNames),
    phase: family("phase", phaseNames),
    raised: colour("surface-raised"),
    line: colour("line"),
    lineStrong: colour("line-strong"),
    text: colour("text"),
    muted: colour("text-muted"),
    onAccent: colour("on-accent"),
    error: colour("error"),
    warning: colour("warning"),
    font: `11px ${computed.getPropertyValue("--font")}`,
  };
  probe.remove();
  return palette;
}

export type Palette = ReturnType<typeof resolvePalette>;

const palettes = new Map<boolean, Palette>();

export function usePalette(): Palette {
  const dark = useDark();
  const palette = palettes.get(dark) ?? resolvePalette();
  palettes.set(dark, palette);
  return palette;
}
