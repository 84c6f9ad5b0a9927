import type { ReactNode } from "preact/compat";
import { Group, Panel, Separator } from "react-resizable-panels";
import { useNarrow } from "../theme/media.ts";

/** Two resizable parts, side by side or, on a narrow screen, one above the other. `first` is a share such as "30%". */
export function Split({ label, first, children }: { label: string; first: string; children: [ReactNode, ReactNode] }) {
  const narrow = useNarrow();
  return (
    <Group className="panels" orientation={narrow ? "vertical" : "horizontal"}>
      <Panel defaultSize={narrow ? "42%" : first} minSize={60}>
        {children[0]}
      </Panel>
      <Separator className="separator" aria-label={label} />
      <Panel minSize={60}>{children[1]}</Panel>
    </Group>
  );
}
