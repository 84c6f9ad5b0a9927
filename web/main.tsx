import "./theme/tokens.css";
import "./theme/base.css";
import "./ui/ui.css";
import "./ui/feedback.css";
import { createRoot } from "react-dom/client";
import { App } from "./shell/app.tsx";
import { startFollowingAddress } from "./state/files.ts";

startFollowingAddress();

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
