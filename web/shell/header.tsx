import { closeFile, openOrigin } from "../state/files.ts";
import { useApp, useFile } from "../state/store.ts";
import { useTraffic } from "../state/use-load.ts";
import logo from "../theme/logo.svg";
import { Button, FileButton, IconButton } from "../ui/controls.tsx";
import { formatBytes, formatCount, formatPercent, plural } from "../ui/format.ts";
import { baseName } from "../ui/save-file.ts";

function ReadSoFar() {
  const { file, source } = useFile();
  const { bytes, requests, pending } = useTraffic(file);
  // Bytes that were let go are read again, so the total can pass the file's size.
  const share = bytes <= source.size ? ` of ${formatBytes(source.size)} (${formatPercent(bytes, source.size)})` : "";
  return (
    <p className="header-traffic muted clip" data-busy={source.remote && pending > 0}>
      read {formatBytes(bytes)}
      {share} in {plural(requests, source.remote ? "request" : "read")}
    </p>
  );
}

function FileSummary() {
  const { source, overview } = useFile();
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
      <p className="header-counts muted clip" title={`${formatCount(source.size)} bytes`}>
        {[formatBytes(source.size), ...(overview.readable ? counts : [])].join(" · ")}
      </p>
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
