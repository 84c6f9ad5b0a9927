import type { Verdict } from "../../lib/index.ts";
import { Badge } from "../ui/feedback.tsx";
import { asSentence } from "../ui/format.ts";
import "./readers.css";

/** Who can read the file. The readers with no obstacle share one line. */
export function ReadersTable({ verdicts }: { verdicts: Verdict[] }) {
  const hindered = verdicts.filter(({ obstacles }) => obstacles.length > 0);
  const others = verdicts.filter(({ obstacles }) => obstacles.length === 0);
  const line = others[0] && (
    <p>
      {others.map(({ title }) => title).join(", ")}: <span className="muted">{others[0].text}</span>
    </p>
  );
  if (hindered.length === 0) return line ? <div className="readers">{line}</div> : null;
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
        {hindered.map((verdict) => (
          <tbody key={verdict.title}>
            {verdict.obstacles.map((obstacle, at) => (
              <tr key={obstacle.code}>
                <td>{at === 0 && verdict.title}</td>
                <td>
                  {at === 0 && (
                    <Badge severity={obstacle.certain && obstacle.outcome === "refuses" ? "error" : "warning"}>
                      {verdict.text}
                    </Badge>
                  )}
                </td>
                <td>{asSentence(obstacle.cause)}</td>
                <td className={obstacle.outcome === "refuses" ? "mono" : undefined}>
                  {obstacle.symptoms.join(" or ")}
                </td>
                <td>{asSentence(obstacle.remedy)}</td>
              </tr>
            ))}
          </tbody>
        ))}
      </table>
      {line}
    </section>
  );
}
