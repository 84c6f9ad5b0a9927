import { create } from "zustand";

function mediaHook(query: string) {
  const media = matchMedia(query);
  const useMatches = create(() => media.matches);
  media.addEventListener("change", () => useMatches.setState(media.matches));
  return useMatches;
}

export const useDark = mediaHook("(prefers-color-scheme: dark)");

/** True where panels cannot stand side by side. Style sheets use the same width. */
export const useNarrow = mediaHook("(max-width: 860px)");
