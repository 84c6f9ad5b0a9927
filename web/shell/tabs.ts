import { type ComponentType, lazy } from "preact/compat";
import { FindingsBadge } from "../findings/findings-badge.tsx";
import type { TabId } from "../state/url-schema.ts";
import type { TabProps } from "../ui/tab-strip.tsx";

export interface Tab {
  id: TabId;
  title: string;
  /** Begins a group of tabs, which answer it. */
  question?: string;
  /** Mounted when first shown, and from then on until the file is closed. */
  View: ComponentType<TabProps>;
  /** Drawn after the title, also while the view is not mounted. */
  Badge?: ComponentType;
  /** Mounts the view as soon as a file is open, unless it has very many chunks. */
  background?: boolean;
  /** The view also works on a file whose schema could not be read. */
  withoutSchema?: boolean;
}

/** The views, in order. */
export const tabs: Tab[] = [
  { id: "summary", title: "Summary", View: lazy(() => import("../summary/summary-view.tsx")), withoutSchema: true },
  {
    id: "columns",
    title: "Columns",
    question: "What is in it?",
    View: lazy(() => import("../columns/columns-view.tsx")),
  },
  { id: "rows", title: "Rows", View: lazy(() => import("../rows/rows-view.tsx")) },
  {
    id: "timeline",
    title: "Timeline",
    question: "Why is it slow?",
    View: lazy(() => import("../timeline/timeline-view.tsx")),
  },
  { id: "pruning", title: "Pruning", View: lazy(() => import("../pruning/pruning-view.tsx")) },
  { id: "recording", title: "Recording", View: lazy(() => import("../recording/recording-view.tsx")) },
  {
    id: "sizes",
    title: "Sizes",
    question: "Why so large?",
    View: lazy(() => import("../sizes/sizes-view.tsx")),
    withoutSchema: true,
  },
  { id: "diff", title: "Diff", View: lazy(() => import("../diff/diff-view.tsx")) },
  {
    id: "findings",
    title: "Findings",
    question: "Is it sound?",
    View: lazy(() => import("../findings/findings-view.tsx")),
    Badge: FindingsBadge,
    background: true,
    withoutSchema: true,
  },
];
