import { type ReactNode, useMemo, useState } from "preact/compat";
import { setParams } from "../state/fragment.ts";
import { OVERVIEW_VIEWS, type Params } from "../state/url-schema.ts";
import { Button, Segmented } from "../ui/controls.tsx";
import { Badge, EmptyState } from "../ui/feedback.tsx";
import { formatCount } from "../ui/format.ts";
import { TabStrip, tabPanelProps } from "../ui/tab-strip.tsx";
import { useEver } from "../ui/use-ever.ts";
import { AdviceView } from "./advice-view.tsx";
import { colouringOf, hasConflict } from "./colouring.ts";
import { FileTreemap } from "./file-treemap.tsx";
import { FilesView } from "./files-view.tsx";
import { FindingsView } from "./findings-view.tsx";
import { Funnel } from "./funnel.tsx";
import { Legend } from "./legend.tsx";
import { TableNotices } from "./notices.tsx";
import { RangesView } from "./ranges-view.tsx";
import { SchemasView } from "./schemas-view.tsx";
import { TimelineView } from "./timeline-view.tsx";
import type { TableModel } from "./use-table-model.ts";
import "./table.css";

type View = Params["view"];

const COLOURS = [
  { value: "schema", label: "Schema" },
  { value: "health", label: "Health" },
  { value: "condition", label: "Condition" },
] as const;

function titlesOf({ schema, check }: TableModel): Record<View, ReactNode> {
  const schemas = schema?.schemas ?? [];
  const { errors = 0, warnings = 0 } = check.data?.summary ?? {};
  return {
    files: "Files",
    schemas: (
      <>
        Schemas{" "}
        {schemas.length > 1 && (
          <Badge severity={schemas.some(hasConflict) ? "error" : undefined}>{formatCount(schemas.length)}</Badge>
        )}
      </>
    ),
    ranges: "Ranges",
    findings: (
      <>
        Findings{" "}
        {errors + warnings > 0 && (
          <Badge severity={errors > 0 ? "error" : "warning"}>{formatCount(errors || warnings)}</Badge>
        )}
      </>
    ),
    advice: "Advice",
    timeline: "Timeline",
  };
}

/** A view is made when it is first shown, and then keeps its place. */
function Panel({ id, visible, children }: { id: View; visible: boolean; children: ReactNode }) {
  if (!useEver(visible)) return null;
  return (
    <div className="view" hidden={!visible} {...tabPanelProps("table", id)}>
      {children}
    </div>
  );
}

export function Overview({ model }: { model: TableModel }) {
  const { files, params, listing, unreadable, mistake } = model;
  const [schemas, check] = [model.schema?.schemas, model.check.data];
  const colour = params.colour ?? (listing?.where && !mistake ? "condition" : "schema");
  const colouring = useMemo(
    () => colouringOf(colour, files, { schemas, check, unreadable }),
    [colour, files, schemas, check, unreadable],
  );
  const [selected, onSelect] = useState<number | null>(null);
  const [chosenShade, chooseShade] = useState<string | null>(null);
  const only = colouring.legend.some(([{ label }]) => label === chosenShade) ? chosenShade : null;
  const listOnly = (label: string | null) => {
    chooseShade(label);
    setParams({ view: "files" });
  };

  const ofFiles = { model, colouring, selected, onSelect };
  const titles = titlesOf(model);
  const views: Record<View, ReactNode> = {
    files: <FilesView {...ofFiles} only={only} onListAll={() => chooseShade(null)} />,
    schemas: <SchemasView schema={model.schema} />,
    ranges: <RangesView {...ofFiles} />,
    findings: <FindingsView model={model} />,
    advice: <AdviceView model={model} visible={params.view === "advice"} />,
    timeline: <TimelineView model={model} />,
  };
  return (
    <main className="view table" aria-busy={model.busy}>
      <TableNotices model={model} />
      <div className="table-upper">
        <section className="view" aria-label="Map of the files">
          <div className="toolbar">
            <Segmented
              label="Colour by"
              options={COLOURS}
              value={colour}
              onChange={(by) => setParams({ colour: by })}
            />
            <Legend colouring={colouring} only={only} onChoose={listOnly} />
            {colour === "health" && !check && params.view !== "findings" && (
              <Button variant="link" onClick={() => setParams({ view: "findings" })}>
                Run a check…
              </Button>
            )}
          </div>
          {files.length > 0 && <FileTreemap {...ofFiles} />}
          {listing?.files.length === 0 && (
            <EmptyState title="No files">This version of the table has no live file.</EmptyState>
          )}
        </section>
        <Funnel model={model} />
      </div>
      <section className="view table-lower" aria-label="Views of the table">
        <div className="toolbar titled views">
          <TabStrip
            name="table"
            label="Views of the table"
            tabs={OVERVIEW_VIEWS.map((id) => ({ id, title: titles[id] }))}
            current={params.view}
            onChange={(view) => setParams({ view })}
          />
        </div>
        {OVERVIEW_VIEWS.map((id) => (
          <Panel key={id} id={id} visible={id === params.view}>
            {views[id]}
          </Panel>
        ))}
      </section>
    </main>
  );
}
