import { useEffect, useState } from "preact/compat";
import { useParam } from "../state/fragment.ts";

const POLL_MILLISECONDS = 500;

/** The recording so far, on a page that `underlay record` serves. It stays when the command has stopped. */
export function useLive(visible: boolean) {
  const [isLive] = useParam("live");
  const [file, setFile] = useState<File>();
  const [stopped, setStopped] = useState(false);
  useEffect(() => {
    if (!isLive || !visible) return;
    const ended = new AbortController();
    let latest = "";
    async function poll(): Promise<void> {
      const response = await fetch("./recording", { signal: ended.signal });
      if (!response.ok) return setStopped(true);
      const text = await response.text();
      if (text !== latest) setFile(new File([text], "Recorded"));
      latest = text;
      setTimeout(start, POLL_MILLISECONDS);
    }
    const start = () => poll().catch(() => ended.signal.aborted || setStopped(true));
    void start();
    return () => ended.abort();
  }, [isLive, visible]);
  const state = stopped ? "stopped" : "recording";
  return { file, state: file && state };
}
