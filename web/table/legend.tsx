import { Button } from "../ui/controls.tsx";
import { formatCount } from "../ui/format.ts";
import type { Colouring, Shade } from "./colouring.ts";

export const ShadeSwatch = ({ shade }: { shade: Shade }) => (
  <span className="swatch table-swatch" data-category={shade.category} data-quiet={shade.quiet} title={shade.label} />
);

interface Props {
  colouring: Colouring;
  /** The label of the one shade whose files are listed. */
  only: string | null;
  onChoose(label: string | null): void;
}

export function Legend({ colouring, only, onChoose }: Props) {
  return colouring.legend.map(([shade, count]) => (
    <Button
      key={shade.label}
      variant="quiet"
      className="table-shade"
      title="List only these files"
      aria-pressed={shade.label === only}
      onClick={() => onChoose(shade.label === only ? null : shade.label)}
    >
      <ShadeSwatch shade={shade} />
      {shade.label} <span className="muted">({formatCount(count)})</span>
    </Button>
  ));
}
