import "./theme/tokens.css";
import "./theme/base.css";
import "./ui/ui.css";
import "./ui/feedback.css";
import "./ui/split.css";
import { options, render } from "preact";
import { preload } from "../lib/index.ts";
import { App } from "./shell/app.tsx";
import { startFollowingAddress } from "./state/files.ts";

// Effects ask the worker its questions, which should not wait for the next frame as they do by default.
options.requestAnimationFrame = (effects) => queueMicrotask(effects);

// In a browser that cannot run the page, public/browser-check.js has put a sentence in the root's place.
const root = document.getElementById("root");
if (root) {
  preload();
  startFollowingAddress();
  render(<App />, root);
}
