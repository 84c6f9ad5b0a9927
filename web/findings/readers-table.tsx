import type { Verdict } from "../../lib/index.ts";
import { Badge } from "../ui/feedback.tsx";
import { asSentence, escaped } from "../ui/format.ts";
import "./readers.css";

function Outcome({ outcome, text }: Verdict) {
  if (outcome === "refuses" || outcome === "misreads")
    return <Badge severity={outcome === "refuses" ? "error" : "warning"}>{text}</Badge>;
  return <span className={outcome === "unknown" ? "muted" : undefined}>{text}</span>;
}

/** Who can read the file. Where no reader has an obstacle, one line says so. */
export function ReadersTable({ verdicts }: { verdicts: Verdict[] }) {
  const [first] = verdicts;
  if (!first) return null;
  if (verdicts.every(({ obstacles }) => obstacles.length === 0)) {
    return (
      <p className="readers">
        <span className="muted">{verdicts.map(({ title }) => title).join(", ")}:</span> {first.text}
      </p>
    );
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="readers scrolls" aria-label="Other readers" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {["Reader", "Verdict", "Cause", "What you see", "Way out"].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        {verdicts.map((verdict) => (
          <tbody key={verdict.title}>
            {(verdict.obstacles.length > 0 ? verdict.obstacles : [null]).map((obstacle, at) => (
              <tr key={obstacle?.code}>
                <td>{at === 0 && verdict.title}</td>
                <td>{at === 0 && <Outcome {...verdict} />}</td>
                <td>{obstacle && asSentence(escaped(obstacle.cause))}</td>
                <td className={obstacle?.outcome === "refuses" ? "mono" : undefined}>
                  {obstacle?.symptoms.join(" or ")}
                </td>
                <td>{obstacle && asSentence(obstacle.remedy)}</td>
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </section>
  );
}
