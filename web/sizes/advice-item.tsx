import { type Advice, estimateText, firstWithSameOption, WRITERS, type Writer } from "../../lib/index.ts";
import { Button, CopyButton } from "../ui/controls.tsx";
import { Badge } from "../ui/feedback.tsx";
import "./sizes.css";

export const writerOptions = Object.entries(WRITERS).map(([value, label]) => ({ value: value as Writer, label }));

export function Estimates({ estimates, model }: Pick<Advice, "estimates" | "model">) {
  if (estimates.length === 0) return null;
  return (
    <p className="sizes-estimates">
      <span className="muted">Estimate</span>
      {estimates.map((estimate) => (
        <Badge key={estimate.measure} severity={estimate.after < estimate.before ? "good" : undefined}>
          {estimateText(estimate)}
        </Badge>
      ))}
      {model && <span className="muted">simulated: {model}</span>}
    </p>
  );
}

interface Props {
  advice: Advice;
  /** The list that it is in. */
  all: Advice[];
  writer: Writer;
  /** Shows the node that a piece of evidence lies in. */
  onShow(path: string): void;
}

export function AdviceItem({ advice, all, writer, onShow }: Props) {
  const { title, message, evidence, estimates, model, writers } = advice;
  const twin = firstWithSameOption(advice, all);
  const isRepeat = all[twin] !== advice;
  const { option, note } = isRepeat
    ? { option: null, note: `the option of ${twin + 1} does this too.` }
    : writers[writer];
  return (
    <li>
      <h3>{title}</h3>
      <p>{message}</p>
      {!isRepeat && <Estimates estimates={estimates} model={model} />}
      <ul aria-label="Evidence">
        {evidence.map(({ text, path }) => (
          <li key={path + text}>
            {path === "" ? (
              text
            ) : (
              <Button variant="link" title={path} onClick={() => onShow(path)}>
                {text}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {option && (
        <p className="sizes-option">
          <code>{option}</code>
          <CopyButton label={`Copy the option for ${WRITERS[writer]}`} text={() => option} />
        </p>
      )}
      {note && <p className="muted">{`${WRITERS[writer]}: ${note}`}</p>}
    </li>
  );
}
