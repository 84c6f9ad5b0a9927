import { type ComponentType, lazy } from "preact/compat";
import { FindingsBadge } from "../findings/findings-badge.tsx";
import type { TabId } from "../state/url-schema.ts";
import type { TabProps } from "../ui/tab-strip.tsx";

export interface Tab {
  id: TabId;
  title: string;
  /** Mounted when first shown, and from then on until the file is closed. */
  View: ComponentType<TabProps>;
  /** Mounts the view as soon as a file is open, unless it has very many chunks. */
  background?: boolean;
  /** The view also works on a file whose schema could not be read. */
  withoutSchema?: boolean;
}

/** The views that answer one question. Only the topic in front shows the tabs of its views. */
export interface Topic {
  id: string;
  title: string;
  question?: string;
  /** Drawn after the title. */
  Badge?: ComponentType;
  tabs: [Tab, ...Tab[]];
}

const summary: Topic = {
  id: "summary",
  title: "Summary",
  tabs: [
    { id: "summary", title: "Summary", View: lazy(() => import("../summary/summary-view.tsx")), withoutSchema: true },
  ],
};

export const topics: Topic[] = [
  summary,
  {
    id: "contents",
    title: "Contents",
    question: "What is in it?",
    tabs: [
      { id: "columns", title: "Columns", View: lazy(() => import("../columns/columns-view.tsx")) },
      { id: "rows", title: "Rows", View: lazy(() => import("../rows/rows-view.tsx")) },
    ],
  },
  {
    id: "queries",
    title: "Queries",
    question: "What does a query read?",
    tabs: [
      { id: "timeline", title: "Timeline", View: lazy(() => import("../timeline/timeline-view.tsx")) },
      { id: "pruning", title: "Pruning", View: lazy(() => import("../pruning/pruning-view.tsx")) },
      { id: "recording", title: "Recording", View: lazy(() => import("../recording/recording-view.tsx")) },
    ],
  },
  {
    id: "storage",
    title: "Storage",
    question: "Where did the bytes go?",
    tabs: [
      { id: "sizes", title: "Sizes", View: lazy(() => import("../sizes/sizes-view.tsx")), withoutSchema: true },
      { id: "diff", title: "Diff", View: lazy(() => import("../diff/diff-view.tsx")) },
    ],
  },
  {
    id: "findings",
    title: "Findings",
    question: "Is anything wrong?",
    Badge: FindingsBadge,
    tabs: [
      {
        id: "findings",
        title: "Findings",
        View: lazy(() => import("../findings/findings-view.tsx")),
        background: true,
        withoutSchema: true,
      },
    ],
  },
];

export const tabs = topics.flatMap((topic) => topic.tabs);

export const topicOf = (view: TabId) => topics.find(({ tabs }) => tabs.some(({ id }) => id === view)) ?? summary;
