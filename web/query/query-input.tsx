import { type KeyboardEvent, useId, useLayoutEffect, useRef, useState } from "preact/compat";
import type { Column, Fault } from "../../lib/index.ts";
import { asSentence } from "../ui/format.ts";
import { complete } from "./completion.ts";
import type { QueryPart } from "./drafts.ts";
import "./query.css";

/** A fault counts in UTF-8 bytes. */
function Excerpt({ text, fault: { start, end } }: { text: string; fault: Fault }) {
  if (start === null || end === null) return null;
  const bytes = new TextEncoder().encode(text);
  const part = (from: number, to?: number) => new TextDecoder().decode(bytes.subarray(from, to));
  return (
    <code>
      {part(0, start).slice(-40)}
      <mark>{part(start, end).slice(0, 80) || " "}</mark>
      {part(end).slice(0, 40)}
    </code>
  );
}

interface Props {
  name: QueryPart;
  /** What is applied, and what has been typed since. */
  value: string;
  draft: string | null;
  fault: Fault | null;
  /** To suggest. */
  columns: Column[];
  onDraft(text: string | null): void;
  onCommit(): void;
  onFocus?(): void;
}

/** A field for a condition or a list of columns. It completes names, and marks a mistake in its text. */
export function QueryInput({ name, value, draft, fault, columns, onDraft, onCommit, onFocus }: Props) {
  const [caret, setCaret] = useState<number | null>(null);
  const [active, setActive] = useState(-1);
  const input = useRef<HTMLInputElement>(null);
  const caretToSet = useRef<number | null>(null);
  const id = useId();
  const text = draft ?? value;
  const isList = name === "columns";

  const usable = columns.filter((column) => isList || column.max_repetition_level === 0).map((column) => column.name);
  const { from, names } = caret === null || fault ? { from: 0, names: [] } : complete(text, caret, usable, isList);
  useLayoutEffect(() => {
    if (caretToSet.current !== null) input.current?.setSelectionRange(caretToSet.current, caretToSet.current);
    caretToSet.current = null;
  });

  const change = (next: string | null, at: number | null) => {
    onDraft(next);
    setCaret(at);
    setActive(-1);
  };
  const accept = (column: string) => {
    const head = text.slice(0, from) + column + (isList ? "" : " ");
    caretToSet.current = head.length;
    change(head + text.slice(caret ?? 0).replace(/^[^\s,()=<>!']*/, ""), null);
  };
  const commit = () => {
    setCaret(null);
    onCommit();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { key } = event;
    const offered = names[key === "Tab" && !event.shiftKey && from !== caret ? Math.max(active, 0) : active];
    if (offered && (key === "Enter" || key === "Tab")) accept(offered);
    else if (key === "Enter") commit();
    else if (key === "Escape" && (names.length > 0 || draft !== null)) change(names.length > 0 ? draft : null, null);
    else if (key === "ArrowDown" && names.length > 0) setActive((active + 1) % names.length);
    else if (key === "ArrowUp" && names.length > 0) setActive((Math.max(active, 0) || names.length) - 1);
    else return;
    event.preventDefault();
  };

  return (
    <span className={`field query-${name}`}>
      <label>
        <span className="muted">{isList ? "Columns" : "Where"}</span>
        <input
          ref={input}
          className="mono"
          role="combobox"
          value={text}
          placeholder={isList ? "all" : "such as id = 431"}
          spellcheck={false}
          autoComplete="off"
          autoCapitalize="off"
          aria-autocomplete="list"
          aria-expanded={names.length > 0}
          aria-controls={names.length > 0 ? id : undefined}
          aria-activedescendant={names[active] ? `${id}-${active}` : undefined}
          aria-invalid={fault !== null}
          aria-describedby={fault ? id : undefined}
          onInput={({ currentTarget }) => change(currentTarget.value, currentTarget.selectionStart)}
          onKeyDown={onKeyDown}
          onFocus={() => {
            onFocus?.();
            if (text === "") setCaret(0);
          }}
          onBlur={commit}
        />
      </label>
      {names.length > 0 && (
        <span id={id} role="listbox" aria-label="Columns" className="query-suggestions mono">
          {names.map((column, index) => (
            <span
              key={column}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              className="clip"
              aria-selected={index === active}
              onMouseDown={(event) => {
                event.preventDefault();
                accept(column);
              }}
            >
              {column}
            </span>
          ))}
        </span>
      )}
      {fault && (
        <span id={id} role="alert" className="field-error query-mistake">
          <Excerpt text={text} fault={fault} />
          {asSentence(fault.message)}
        </span>
      )}
    </span>
  );
}
