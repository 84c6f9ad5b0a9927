import { useEffect } from "preact/compat";
import { restoreEdits } from "../edit/edits.ts";
import { useDocument } from "../state/document.ts";
import { type HistoryMode, navigate, setParams, useFragment, useParam } from "../state/fragment.ts";
import { useLoad, useWork } from "../state/queries.ts";
import { useApp } from "../state/store.ts";
import { ownedBy, type TourId } from "../state/url-schema.ts";
import { Button, IconButton } from "../ui/controls.tsx";
import { focusSoon } from "../ui/focus-soon.ts";
import { asSentence } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { clamp } from "../ui/numbers.ts";
import { ProseText } from "../ui/prose.tsx";
import { tour as bounds } from "./bounds.ts";
import { tour as columns } from "./columns.ts";
import { tour as footer } from "./footer.ts";
import { TOURS } from "./list.ts";
import { tour as pages } from "./pages.ts";
import { tour as read } from "./read.ts";
import { lacksKey, whyUnsuited } from "./requirements.ts";
import type { Step, Task, Tour } from "./step.ts";
import "./tour.css";

const WRITERS: Record<TourId, Tour> = { footer, pages, columns, bounds, read };

const focusNext = () => focusSoon(".tour-buttons > .primary");

function leave(): void {
  setParams(ownedBy("tour"), "push");
  focusSoon('[role="tab"][aria-selected="true"]');
}

function show(tour: TourId, step: number, { place }: Step, mode: HistoryMode): void {
  useApp.setState({
    maximised: null,
    pane: (place.node || place.byte) && place.tab !== "timeline" ? "bytes" : "views",
  });
  navigate({ ...ownedBy("file", useFragment.getState().params), tour, step, ...place }, mode);
}

function TaskLine({ task }: { task: Task }) {
  const doc = useDocument();
  const params = useFragment((fragment) => fragment.params);
  const { data: outcome } = useLoad(params, (_, options) => task.outcome(doc, params, options));
  useEffect(() => {
    const before = doc.state.edits;
    return () => {
      const { done } = doc.state.edits;
      const kept = done.filter((change) => change.offset !== task.offset || before.done.includes(change));
      if (kept.length < done.length) restoreEdits(doc, { done: kept, undone: [] });
    };
  }, [doc, task]);
  const perform = () => {
    focusNext();
    task.perform(doc);
  };
  return (
    <p className="tour-task">
      <Icon name={outcome ? "check" : "edit"} />
      <span>
        <strong>{outcome ? "Done. " : "Try it. "}</strong>
        <ProseText pieces={outcome ?? task.ask} />{" "}
        {!outcome && (
          <Button variant="link" onClick={perform}>
            Do it for me
          </Button>
        )}
      </span>
    </p>
  );
}

export default function TourBar({ id }: { id: TourId }) {
  const { file, overview } = useDocument();
  const [asked] = useParam("step");
  // It is not written again after an edit, since a step may ask the learner to break the file.
  const written = useWork(
    [file.id, "tour", id, lacksKey(overview)],
    async (options) => whyUnsuited(id, overview) ?? WRITERS[id](file, options),
  );
  const steps = Array.isArray(written.data) ? written.data : [];
  const number = clamp(asked, 1, steps.length);
  const step = steps[number - 1];
  const goTo = (to: number) => steps[to - 1] && show(id, to, steps[to - 1] as Step, "push");

  // A link may name only the tour and the step. One that was copied later has the place too.
  useEffect(() => {
    if (step && useFragment.getState().params.tab !== step.place.tab) show(id, number, step, "replace");
  }, [id, number, step]);

  useEffect(() => void (written.data && focusNext()), [written.data]);

  const refusal = typeof written.data === "string" ? written.data : written.fault && asSentence(written.fault.message);
  const isLast = number === steps.length;
  return (
    <section className="tour" aria-label="Tour">
      <div className="tour-title">
        <h2>{TOURS.find((tour) => tour.id === id)?.title}</h2>
        <span className="muted">{step && `Step ${number} of ${steps.length}`}</span>
      </div>
      <div className="tour-text" aria-live="polite">
        <p>{step ? <ProseText pieces={step.text} /> : (refusal ?? "Looking at the file…")}</p>
        {step?.task && <TaskLine key={number} task={step.task} />}
      </div>
      <div className="tour-buttons">
        {step && (
          <>
            {/* It stays enabled at the start, since a disabled button would drop the keyboard's focus. */}
            <Button icon="left" aria-disabled={number === 1} onClick={() => goTo(number - 1)}>
              Back
            </Button>
            <Button variant="primary" onClick={isLast ? leave : () => goTo(number + 1)}>
              {isLast ? "Finish" : "Next"}
            </Button>
          </>
        )}
        <IconButton icon="close" label="Leave the tour" onClick={leave} />
      </div>
    </section>
  );
}
