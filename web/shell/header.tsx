import type { ReactNode } from "preact/compat";
import { useDocument } from "../state/document.ts";
import { closeFile, openOrigin, showOverview } from "../state/files.ts";
import { useApp } from "../state/store.ts";
import logo from "../theme/logo.svg";
import { Button, FileButton, IconButton } from "../ui/controls.tsx";
import { escaped, formatBytes, formatCount, plural } from "../ui/format.ts";
import { baseName } from "../ui/save-file.ts";
import { ReadSoFar, RunProgress } from "./read-so-far.tsx";

function BackToTable() {
  const name = useApp((app) => app.table?.table.overview.name);
  if (name === undefined) return null;
  return (
    <Button
      variant="quiet"
      icon="left"
      className="header-back"
      title="Back to the table (T)"
      data-shortcut="t"
      onClick={showOverview}
    >
      <span className="clip">{escaped(baseName(name))}</span>
    </Button>
  );
}

export function FileSummary() {
  const { source, overview } = useDocument();
  const counts = [
    plural(overview.num_rows, "row"),
    plural(overview.columns, "column"),
    plural(overview.row_groups, "row group"),
  ];
  return (
    <>
      <BackToTable />
      <h1 className="clip" title={source.name}>
        {baseName(source.name)}
      </h1>
      <p className="header-counts muted" title={`${formatCount(source.size)} bytes`}>
        {[formatBytes(source.size), ...(overview.readable ? counts : [])].map((figure, index) => (
          <span key={figure}>{index > 0 ? ` · ${figure}` : figure}</span>
        ))}
      </p>
      <RunProgress />
      <ReadSoFar />
      {overview.encryption && (
        <Button icon="key" onClick={() => useApp.setState({ dialog: "keys" })}>
          Keys
        </Button>
      )}
      <FileButton data-shortcut="o" icon="open" onFile={(file) => openOrigin({ kind: "file", file })}>
        Open
      </FileButton>
    </>
  );
}

export function Header({ children }: { children: ReactNode }) {
  return (
    <header className="header">
      <button type="button" className="brand" aria-label="Underlay: start screen" onClick={closeFile}>
        <img src={logo} alt="" width={18} height={18} />
        <span>Underlay</span>
      </button>
      {children}
      <IconButton icon="help" label="Keyboard shortcuts (?)" onClick={() => useApp.setState({ dialog: "shortcuts" })} />
    </header>
  );
}
