import type { ReactNode } from "preact/compat";
import { useDocument } from "../state/document.ts";
import { navigate, setParams, useFragment } from "../state/fragment.ts";
import { useLoad } from "../state/queries.ts";
import { ownedBy, type ParamChanges } from "../state/url-schema.ts";
import { showBytes } from "../state/views.ts";
import { TOURS } from "../tours/list.ts";
import { whyUnsuited } from "../tours/requirements.ts";
import { Button } from "../ui/controls.tsx";
import { FaultNotice } from "../ui/feedback.tsx";
import { ProseText } from "../ui/prose.tsx";
import type { TabProps } from "../ui/tab-strip.tsx";
import { Contents } from "./contents.tsx";
import { Health } from "./health.tsx";
import { findHighlights } from "./highlights.ts";
import "./summary.css";

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="summary-part">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** Earlier settings of the views could make one show something else than the sentence that led there. */
const goTo = (place: ParamChanges) => navigate({ ...ownedBy("file", useFragment.getState().params), ...place }, "push");

function Highlights({ visible }: TabProps) {
  const { data, fault } = useLoad(visible ? "highlights" : null, findHighlights);
  if (fault) return <FaultNotice fault={fault} />;
  if (!data) return <p className="muted">Looking through the footer…</p>;
  return data.map(({ text, link, place }) => (
    <div key={link}>
      <p>
        <ProseText pieces={text} />
      </p>
      <Button variant="link" icon="link" onClick={() => goTo(place)}>
        {link}
      </Button>
    </div>
  ));
}

export default function SummaryView({ visible }: TabProps) {
  const { overview, selectNode } = useDocument();
  const { readable, encryption, fault } = overview;
  const tours = TOURS.filter(({ id }) => !whyUnsuited(id, overview));
  const openBytes = () => {
    showBytes();
    if (overview.footer) selectNode("footer_length");
  };
  return (
    <div className="scrolls">
      <div className="summary">
        <Part title="What is in it">
          {readable && fault && <p>The footer is damaged, so this is only what could be read of it.</p>}
          {readable && (!fault || overview.columns > 0) && <Contents />}
          {!readable && <p>{encryption ? "Its schema is encrypted." : "No schema could be read."}</p>}
        </Part>
        <div className="summary-side">
          <Part title="Is anything wrong">
            <Health />
          </Part>
          {readable && (
            <Part title="Worth a look">
              <Highlights visible={visible} />
              <Button variant="link" icon="link" onClick={openBytes}>
                Explore the structure and the bytes
              </Button>
            </Part>
          )}
          {tours.length > 0 && (
            <Part title="Take a tour of this file">
              <div className="summary-links">
                {tours.map(({ id, title }) => (
                  <Button key={id} variant="link" onClick={() => setParams({ tour: id, step: 1 }, "push")}>
                    {title}
                  </Button>
                ))}
              </div>
            </Part>
          )}
        </div>
      </div>
    </div>
  );
}
