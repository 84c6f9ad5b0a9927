import "./theme/tokens.css";
import "./theme/base.css";
import "./ui/ui.css";
import "./ui/feedback.css";
import "./ui/split.css";
import { options, render } from "preact";
import { App } from "./shell/app.tsx";
import { startFollowingAddress } from "./state/files.ts";

// Effects ask the worker its questions, which should not wait for the next frame as they do by default.
options.requestAnimationFrame = (effects) => queueMicrotask(effects);

startFollowingAddress();

const root = document.getElementById("root");
if (root) render(<App />, root);
