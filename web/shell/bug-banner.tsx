import { create } from "zustand";
import { faultOf, type HostFault } from "../../lib/index.ts";
import { IconButton } from "../ui/controls.tsx";
import { FaultNotice } from "../ui/feedback.tsx";

const useBug = create<{ fault: HostFault | null }>(() => ({ fault: null }));

function record(error: unknown): void {
  // Cancelled work is no bug, and the browser's remarks on layout come with no error.
  if (!error || (error instanceof DOMException && error.name === "AbortError")) return;
  const fault = faultOf(error);
  if (fault.kind === "internal") useBug.setState({ fault });
}

addEventListener("error", ({ error }) => record(error));
addEventListener("unhandledrejection", ({ reason }) => record(reason));

/** An error that nothing caught, such as one in an event handler, would otherwise show only in the console. */
export function BugBanner() {
  const fault = useBug((bug) => bug.fault);
  const dismiss = <IconButton icon="close" label="Dismiss" onClick={() => useBug.setState({ fault: null })} />;
  return fault && <FaultNotice fault={fault} actions={dismiss} />;
}
