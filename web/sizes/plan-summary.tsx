import {
  planText,
  type RewritePlan,
  readersText,
  rewriteScript,
  scriptWarnings,
  WRITERS,
  whyNoScript,
} from "../../lib/index.ts";
import { useLoad } from "../state/queries.ts";
import { Button, CopyButton } from "../ui/controls.tsx";
import { Notice } from "../ui/feedback.tsx";
import { asSentence, escaped } from "../ui/format.ts";
import { saveFile } from "../ui/save-file.ts";
import { Estimates } from "./advice-item.tsx";

/** What all the advice adds up to, and the program that carries it out. */
export function PlanSummary({ plan }: { plan: RewritePlan }) {
  const writer = WRITERS[plan.writer];
  const refusal = whyNoScript(plan);
  const warnings = useLoad(refusal ? null : plan.writer, (file, options) => scriptWarnings(file, plan.writer, options));
  return (
    <div className="sizes-plan">
      <h3>All together, written by {writer}</h3>
      <p title={readersText(plan)}>{escaped(planText(plan))}</p>
      <Estimates estimates={plan.estimates} model={plan.model} />
      {!refusal &&
        !warnings.loading &&
        warnings.data?.map((warning) => (
          <Notice key={warning} severity="warning">
            {asSentence(warning)}
          </Notice>
        ))}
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
