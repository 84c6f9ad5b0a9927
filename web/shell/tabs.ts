import { type ComponentType, lazy } from "preact/compat";
import { FindingsBadge } from "../findings/findings-badge.tsx";
import type { TabId } from "../state/url-schema.ts";
import type { TabProps } from "../ui/tab-strip.tsx";

export interface Tab {
  id: TabId;
  title: string;
  /** Mounted when first shown, and from then on until the file is closed. */
  View: ComponentType<TabProps>;
  /** Drawn after the title, also while the view is not mounted. */
  Badge?: ComponentType;
  /** Mounts the view as soon as a file is open, unless it has very many chunks. */
  background?: boolean;
  /** The view also works on a file whose schema could not be read. */
  withoutSchema?: boolean;
}

/** The lower panel's tabs, in order. */
export const tabs: Tab[] = [
  { id: "timeline", title: "Timeline", View: lazy(() => import("../timeline/timeline-view.tsx")) },
  { id: "columns", title: "Columns", View: lazy(() => import("../columns/columns-view.tsx")) },
  { id: "rows", title: "Rows", View: lazy(() => import("../rows/rows-view.tsx")) },
  { id: "pruning", title: "Pruning", View: lazy(() => import("../pruning/pruning-view.tsx")) },
  { id: "sizes", title: "Sizes", View: lazy(() => import("../sizes/sizes-view.tsx")), withoutSchema: true },
  {
    id: "findings",
    title: "Findings",
    View: lazy(() => import("../findings/findings-view.tsx")),
    Badge: FindingsBadge,
    background: true,
    withoutSchema: true,
  },
  { id: "diff", title: "Diff", View: lazy(() => import("../diff/diff-view.tsx")) },
  { id: "recording", title: "Recording", View: lazy(() => import("../recording/recording-view.tsx")) },
];
