import { useEngine } from "../state/reader.ts";
import { Button } from "./controls.tsx";
import { Notice } from "./feedback.tsx";
import { formatBytes } from "./format.ts";

/** Asks before a call fetches much from a server. */
export function CostBanner() {
  const questions = useEngine((engine) => engine.questions);
  const [question] = questions;
  if (!question) return null;
  const { what, bytes } = question.cost;
  const actions = (
    <>
      <Button variant="primary" onClick={() => question.answer(true)}>
        Read {formatBytes(bytes)}
      </Button>
      <Button onClick={() => question.answer(false)}>Not now</Button>
    </>
  );
  return (
    <Notice severity="warning" actions={actions}>
      This would fetch about {formatBytes(bytes)} from the server: {what}.
    </Notice>
  );
}
