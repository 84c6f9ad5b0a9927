import { lazy, useEffect } from "preact/compat";
import { EditBar } from "../edit/edit-bar.tsx";
import { StartScreen } from "../start/start-screen.tsx";
import { useApp } from "../state/store.ts";
import { FileBanners } from "./banners.tsx";
import { Boundary } from "./boundary.tsx";
import { Header } from "./header.tsx";
import { useDrop } from "./use-drop.ts";
import { useGlobalKeys } from "./use-global-keys.ts";
import "./shell.css";

// The start screen needs none of the panels, so their code is fetched while the first file opens.
const loadWorkspace = () => import("./workspace.tsx");
const Workspace = lazy(loadWorkspace);
const ShortcutsDialog = lazy(() => import("./shortcuts-dialog.tsx"));
const KeysDialog = lazy(() => import("../keys/keys-dialog.tsx"));
const RecoverDialog = lazy(() => import("../findings/recover-dialog.tsx"));
const closeDialog = () => useApp.setState({ dialog: null });

export function App() {
  const file = useApp((app) => app.file);
  const dialog = useApp((app) => app.dialog);
  const opening = useApp((app) => app.opening !== null);
  // A failure is reported by the boundary below, when the panels are drawn.
  useEffect(() => void (opening && loadWorkspace().catch(() => {})), [opening]);
  const hovering = useDrop();
  useGlobalKeys();
  return (
    <>
      {file ? (
        <div key={file.id} className="view">
          <Header />
          <main className="view">
            <FileBanners />
            <Boundary>
              <Workspace />
            </Boundary>
            <EditBar />
          </main>
        </div>
      ) : (
        <StartScreen />
      )}
      <Boundary>
        {dialog === "shortcuts" && <ShortcutsDialog onClose={closeDialog} />}
        {dialog === "keys" && file && <KeysDialog onClose={closeDialog} />}
        {dialog === "recover" && file && <RecoverDialog onClose={closeDialog} />}
      </Boundary>
      {hovering && <div className="drop-hint">Drop to open</div>}
    </>
  );
}
