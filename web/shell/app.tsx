import { lazy } from "preact/compat";
import { EditBar } from "../edit/edit-bar.tsx";
import { StartScreen } from "../start/start-screen.tsx";
import { useApp } from "../state/store.ts";
import { FileBanners } from "./banners.tsx";
import { Boundary } from "./boundary.tsx";
import { Header } from "./header.tsx";
import { useDrop } from "./use-drop.ts";
import { useGlobalKeys } from "./use-global-keys.ts";
import { Workspace } from "./workspace.tsx";
import "./shell.css";

const ShortcutsDialog = lazy(() => import("./shortcuts-dialog.tsx"));
const KeysDialog = lazy(() => import("../keys/keys-dialog.tsx"));
const RecoverDialog = lazy(() => import("../findings/recover-dialog.tsx"));
const closeDialog = () => useApp.setState({ dialog: null });

export function App() {
  const file = useApp((app) => app.file);
  const dialog = useApp((app) => app.dialog);
  const hovering = useDrop();
  useGlobalKeys();
  return (
    <>
      {file ? (
        <div key={file.id} className="view">
          <Header />
          <main className="view">
            <FileBanners />
            <Workspace />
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
