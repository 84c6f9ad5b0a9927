import { useState } from "preact/compat";
import { type Keys, messageOf, parseKey, parseKeys } from "../../lib/index.ts";
import { useDocument } from "../state/document.ts";
import { Button, Checkbox, FileButton, TextField } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Badge, Notice } from "../ui/feedback.tsx";
import { asSentence } from "../ui/format.ts";
import "./keys.css";

const longestKeyFile = 2 ** 20;

async function readKeyFile(file: File): Promise<Keys> {
  if (file.size > longestKeyFile) throw new Error(`${file.name} is too large to be a key file.`);
  return parseKeys(new Uint8Array(await file.arrayBuffer()));
}

export default function KeysDialog({ onClose }: { onClose: () => void }) {
  const { file, overview, refresh } = useDocument();
  const { encryption } = overview;
  const [typed, setTyped] = useState(() => new Map(Object.entries(file.keys?.keys ?? {})));
  const [prefix, setPrefix] = useState(file.keys?.aad_prefix ?? "");
  const [shown, setShown] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  const asked = encryption?.key_ids ?? [];

  const typedKeys = async (): Promise<Keys> => {
    const filled = [...typed].filter(([, text]) => text.trim() !== "");
    const keys = Object.fromEntries(filled.map(([id, text]) => [id, parseKey(text, `the key “${id}”`)]));
    return { keys, aad_prefix: prefix || undefined };
  };
  const apply = async (read: Promise<Keys>) => {
    try {
      const keys = await read;
      setTyped(new Map(Object.entries(keys.keys)));
      setPrefix(keys.aad_prefix ?? prefix);
      const now = await file.setKeys({ aad_prefix: prefix || undefined, ...keys });
      refresh(now);
      // An encrypted footer names the columns' keys only once it has been read.
      const asksForMore = now.encryption?.key_ids.some(({ id, held }) => !held && !asked.some((old) => old.id === id));
      const ids = now.encryption?.key_ids ?? [];
      const failed = ids.filter(({ failure }) => failure).map(({ id }) => `“${id}”`);
      const noneIsUsed = Object.keys(keys.keys).length > 0 && !ids.some(({ held }) => held);
      let found = now.fault?.message ?? null;
      if (noneIsUsed) found = "None of these keys has an id that this file asks for.";
      if (failed.length === 1) found = `The key ${failed[0]} does not work.`;
      if (failed.length > 1) found = `The keys ${failed.join(", ")} do not work.`;
      setProblem(found);
      if (!found && !asksForMore) onClose();
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  const submit = () => apply(typedKeys());
  const load = (keyFile: File) => apply(readKeyFile(keyFile));

  const actions = (
    <>
      <FileButton icon="open" onFile={load}>
        Load a key file
      </FileButton>
      <span className="spacer" />
      <Button variant="primary" onClick={submit}>
        Use these keys
      </Button>
    </>
  );
  return (
    <Dialog title="Keys" onClose={onClose} actions={actions} onFile={load}>
      <p className="muted">
        {encryption && `This file uses ${encryption.algorithm}, and its footer is ${encryption.footer}. `}
        Type each key, or drop a key file here. Keys stay in this tab's memory: never in the address, in storage or in
        an export.
      </p>
      {asked.map(({ id, used_for, held, failure }) => (
        <div key={id} className={shown ? "key" : "key key-masked"}>
          <p>
            Key <strong className="mono">{id}</strong> <span className="muted">for {used_for}</span>{" "}
            {held && <Badge severity={failure ? "error" : undefined}>{failure ? "does not work" : "entered"}</Badge>}
          </p>
          <TextField
            label={`Key ${id}`}
            hideLabel
            className="mono"
            placeholder="32, 48 or 64 hex digits"
            value={typed.get(id) ?? ""}
            onChange={(text) => setTyped(new Map(typed).set(id, text))}
            onEnter={submit}
          />
          {failure && <p className="key-failure">{asSentence(failure)}</p>}
        </div>
      ))}
      {encryption?.needs_aad_prefix && (
        <TextField label="AAD prefix" value={prefix} onChange={setPrefix} onEnter={submit} />
      )}
      <Checkbox label="Show the keys" checked={shown} onChange={setShown} />
      {problem && <Notice severity="error">{asSentence(problem)}</Notice>}
    </Dialog>
  );
}
