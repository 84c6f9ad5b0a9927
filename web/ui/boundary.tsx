import { Component, type ReactNode, Suspense } from "preact/compat";
import { faultOf } from "../../lib/index.ts";
import { Button } from "./controls.tsx";
import { EmptyState, Loading } from "./feedback.tsx";

/** Waits for a view's code, and keeps a view that fails from taking the page with it. */
export class Boundary extends Component<{ children: ReactNode; fallback?: ReactNode }, { problem: string | null }> {
  override state = { problem: null };

  static override getDerivedStateFromError(error: unknown) {
    return { problem: faultOf(error).message };
  }

  override render() {
    const { children, fallback = <Loading /> } = this.props;
    if (this.state.problem === null) return <Suspense fallback={fallback}>{children}</Suspense>;
    return (
      <EmptyState title="This view failed">
        <p>{this.state.problem}</p>
        <Button onClick={() => this.setState({ problem: null })}>Try again</Button>
      </EmptyState>
    );
  }
}
