// Which view is in front, and whether the views have the window to themselves.
import { useFragment } from "./fragment.ts";
import { selectionIn } from "./selection.ts";
import { useApp } from "./store.ts";
import { formatParams, ownedBy, type Params, type TabId, withDefaults } from "./url-schema.ts";

const OF_A_READ = ["query", "timeline", "strategy options", "network options"] as const;

/** A link that describes a read, and names no view, means the Timeline. */
export function tabIn(params: Params): TabId {
  const describesRead = () => OF_A_READ.some((owner) => formatParams(withDefaults(ownedBy(owner, params))) !== "");
  return params.tab ?? (describesRead() ? "timeline" : "summary");
}

/** The bytes stay out of the way until the user turns to them, unless they are all that can be shown. */
function isUndisturbed(params: Params): boolean {
  const isReadable = useApp.getState().shown?.file.overview.readable ?? false;
  return isReadable && tabIn(params) === "summary" && !selectionIn(params) && params.tour === undefined;
}

export const useTab = () => useFragment(({ params }) => tabIn(params));

export function useMaximised(): boolean {
  const usual = useFragment(({ params }) => isUndisturbed(params));
  return useApp((app) => app.maximised) ?? usual;
}

export const showBytes = () => useApp.setState({ maximised: false, pane: "bytes" });
