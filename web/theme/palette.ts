import { create } from "zustand";
import type { Phase, Tone } from "../../wasm/host/protocol/index.ts";

/** Colour is never the only cue: wherever a tone is drawn, this name is within reach. */
export const toneNames: Record<Tone, string> = {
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

export const phaseNames: Record<Phase, string> = { footer: "footer", index: "indexes", data: "data" };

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
    tone: family("tone", toneNames),
    phase: family("phase", phaseNames),
    surface: colour("surface"),
    raised: colour("surface-raised"),
    line: colour("line"),
    lineStrong: colour("line-strong"),
    text: colour("text"),
    muted: colour("text-muted"),
    accent: colour("accent"),
    onAccent: colour("on-accent"),
    selected: colour("selected"),
    error: colour("error"),
    warning: colour("warning"),
    good: colour("good"),
    font: `11px ${computed.getPropertyValue("--font")}`,
    mono: `11px ${computed.getPropertyValue("--mono")}`,
  };
  probe.remove();
  return palette;
}

export type Palette = ReturnType<typeof resolvePalette>;

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const useDark = create(() => darkScheme.matches);
darkScheme.addEventListener("change", () => useDark.setState(darkScheme.matches));
const palettes = new Map<boolean, Palette>();

export function usePalette(): Palette {
  const dark = useDark();
  const palette = palettes.get(dark) ?? resolvePalette();
  palettes.set(dark, palette);
  return palette;
}
