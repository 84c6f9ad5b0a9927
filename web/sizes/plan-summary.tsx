import { planText, type RewritePlan, readersText, rewriteScript, WRITERS, whyNoScript } from "../../lib/index.ts";
import { Button, CopyButton } from "../ui/controls.tsx";
import { escaped } from "../ui/format.ts";
import { saveFile } from "../ui/save-file.ts";
import { Estimates } from "./advice-item.tsx";

/** What all the advice adds up to, and the program that carries it out. */
export function PlanSummary({ plan }: { plan: RewritePlan }) {
  const writer = WRITERS[plan.writer];
  const refusal = whyNoScript(plan);
  return (
    <div className="sizes-plan">
      <h3>All together, written by {writer}</h3>
      <p title={readersText(plan)}>{escaped(planText(plan))}</p>
      <Estimates estimates={plan.estimates} model={plan.model} />
      {refusal ? (
        <p className="muted">{refusal}</p>
      ) : (
        <p className="sizes-estimates">
          <Button onClick={async () => saveFile("rewrite.py", [await rewriteScript(plan)], "text/x-python")}>
            Save the program
          </Button>
          <CopyButton label={`Copy the program for ${writer}`} text={() => rewriteScript(plan)} />
          <code className="muted">python rewrite.py OUT SOURCE</code>
        </p>
      )}
    </div>
  );
}
