import { useDocument } from "../state/document.ts";
import { closeFile, openOrigin } from "../state/files.ts";
import { useApp } from "../state/store.ts";
import logo from "../theme/logo.svg";
import { Button, FileButton, IconButton } from "../ui/controls.tsx";
import { formatBytes, formatCount, plural } from "../ui/format.ts";
import { baseName } from "../ui/save-file.ts";
import { ReadSoFar, RunProgress } from "./read-so-far.tsx";

function FileSummary() {
  const { source, overview } = useDocument();
  const counts = [
    plural(overview.num_rows, "row"),
    plural(overview.columns, "column"),
    plural(overview.row_groups, "row group"),
  ];
  return (
    <>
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

export function Header() {
  return (
    <header className="header">
      <button type="button" className="brand" aria-label="Underlay: start screen" onClick={closeFile}>
        <img src={logo} alt="" width={18} height={18} />
        <span>Underlay</span>
      </button>
      <FileSummary />
      <IconButton icon="help" label="Keyboard shortcuts (?)" onClick={() => useApp.setState({ dialog: "shortcuts" })} />
    </header>
  );
}
