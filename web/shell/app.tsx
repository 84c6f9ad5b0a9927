import { lazy, useEffect } from "preact/compat";
import { StartScreen } from "../start/start-screen.tsx";
import { DocumentContext } from "../state/document.ts";
import { useApp } from "../state/store.ts";
import { Boundary } from "../ui/boundary.tsx";
import { TermTip } from "../ui/terms.tsx";
import { FileBanners } from "./banners.tsx";
import { FileSummary, Header } from "./header.tsx";
import { useDrop } from "./use-drop.ts";
import { useGlobalKeys } from "./use-global-keys.ts";
import "./shell.css";

// The start screen needs none of the panels, so their code is fetched while the first file opens.
const loadWorkspace = () => import("./workspace.tsx");
const Workspace = lazy(loadWorkspace);
const TableScreen = lazy(() => import("./table-screen.tsx"));
const ShortcutsDialog = lazy(() => import("./shortcuts-dialog.tsx"));
const KeysDialog = lazy(() => import("../keys/keys-dialog.tsx"));
const RecoverDialog = lazy(() => import("../findings/recover-dialog.tsx"));
const CellDialog = lazy(() => import("../values/cell-dialog.tsx"));
const closeDialog = () => useApp.setState({ dialog: null });

export function App() {
  const shown = useApp((app) => app.shown);
  const table = useApp((app) => app.overviewParams && app.table);
  const dialog = useApp((app) => app.dialog);
  const cell = shown?.state.selection?.kind === "cell" && shown.state.selection;
  const opening = useApp((app) => app.opening !== null);
  // A failure is reported by the boundary below, when the panels are drawn.
  useEffect(() => void (opening && loadWorkspace().catch(() => {})), [opening]);
  const hovering = useDrop();
  useGlobalKeys();
  return (
    <>
      {shown ? (
        <DocumentContext.Provider key={shown.file.id} value={shown}>
          <div className="view">
            <Header>
              <FileSummary />
            </Header>
            <main className="view">
              <FileBanners />
              <Boundary>
                <Workspace />
              </Boundary>
            </main>
          </div>
          <Boundary fallback={null}>
            {dialog === "cell" && cell && <CellDialog {...cell} onClose={closeDialog} />}
            {dialog === "keys" && <KeysDialog onClose={closeDialog} />}
            {dialog === "recover" && <RecoverDialog onClose={closeDialog} />}
          </Boundary>
        </DocumentContext.Provider>
      ) : (
        !table && <StartScreen />
      )}
      <Boundary>{table && <TableScreen key={table.id} opened={table} hidden={shown !== null} />}</Boundary>
      <Boundary fallback={null}>{dialog === "shortcuts" && <ShortcutsDialog onClose={closeDialog} />}</Boundary>
      <TermTip />
      {hovering && <div className="drop-hint">Drop to open</div>}
    </>
  );
}
