import { showTab } from "../state/fragment.ts";
import type { TabId } from "../state/url-schema.ts";
import { Boundary } from "../ui/boundary.tsx";
import { TabStrip, tabId, tabPanelProps } from "../ui/tab-strip.tsx";
import { type Topic, topicOf, topics } from "./tabs.ts";

const TOPIC_TABS = topics.map(({ id, title, question, Badge }) => ({
  id,
  hint: question,
  title: (
    <>
      {title}
      {Badge && (
        <Boundary fallback={null}>
          <Badge />
        </Boundary>
      )}
    </>
  ),
}));

/** A topic's only view has no tab of its own. */
const stripOf = (view: TabId) => (topicOf(view).tabs.length > 1 ? "views" : "topics");

export const viewTabId = (view: TabId) => tabId(stripOf(view), view);
export const viewPanelProps = (view: TabId) => tabPanelProps(stripOf(view), view);

const latestViews = new Map<Topic, TabId>();

/** A topic comes back on the view that it was left on. */
export const latestViewOf = (topic: Topic) => latestViews.get(topic) ?? topic.tabs[0].id;

/** The topics, and beside them the views of the one in front. */
export function ViewTabs({ current }: { current: TabId }) {
  const topic = topicOf(current);
  latestViews.set(topic, current);
  const show = (chosen: string) => showTab(latestViewOf(topics.find(({ id }) => id === chosen) ?? topic));
  return (
    <>
      <TabStrip name="topics" label="Topics" tabs={TOPIC_TABS} current={topic.id} onChange={show} />
      {topic.tabs.length > 1 && (
        <div className="topic-views" {...tabPanelProps("topics", topic.id)}>
          <span className="muted">{topic.question}</span>
          <TabStrip name="views" label="Views" tabs={topic.tabs} current={current} onChange={showTab} />
        </div>
      )}
    </>
  );
}
