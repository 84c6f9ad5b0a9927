import { type ComponentProps, type ReactNode, useEffect, useId, useRef, useState } from "preact/compat";
import { messageOf } from "../../lib/index.ts";
import { asSentence } from "./format.ts";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps extends ComponentProps<"button"> {
  variant?: "plain" | "primary" | "quiet" | "link";
  icon?: IconName;
}

export function Button({ variant = "plain", icon, className = "", children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={`button ${variant} ${className}`} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: IconName; label: string }) {
  return <Button variant="quiet" className="square" aria-label={label} title={label} {...rest} />;
}

interface Labelled {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
}

const Label = ({ label, hideLabel }: Labelled) => (
  <span className={hideLabel ? "visually-hidden" : "muted"}>{label}</span>
);

type InputProps = Pick<
  ComponentProps<"input">,
  "className" | "placeholder" | "title" | "size" | "inputMode" | "onBlur" | "onKeyDown"
>;

interface TextFieldProps extends Labelled, InputProps {
  type?: "text" | "search";
  value: string;
  onChange: (text: string) => void;
  onEnter?: () => void;
  error?: string | null;
}

export function TextField({
  label,
  hideLabel,
  onChange,
  onEnter,
  error,
  type,
  className = "",
  ...rest
}: TextFieldProps) {
  const errorId = useId();
  return (
    <span className={`field ${className}`}>
      <label>
        <Label label={label} hideLabel={hideLabel} />
        <input
          type={type as "text"}
          spellcheck={false}
          autoComplete="off"
          autoCapitalize="off"
          aria-invalid={Boolean(error)}
          aria-describedby={error ? errorId : undefined}
          onInput={(event) => onChange(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && onEnter?.()}
          {...rest}
        />
      </label>
      {error && (
        <span id={errorId} role="alert" className="field-error">
          {error}
        </span>
      )}
    </span>
  );
}

interface CommitFieldProps extends Omit<TextFieldProps, "onChange" | "onEnter" | "error" | "value"> {
  value?: string;
  /** Throw or reject to refuse the text: the error's message is shown under the field. */
  onCommit: (text: string) => unknown;
}

/** A field whose text takes effect on Enter and, if it stands for a `value`, on leaving. Escape abandons it. */
export function CommitField({ value, onCommit, ...rest }: CommitFieldProps) {
  const [draft, setDraft] = useState<string | null>(null);
  const [error, setError] = useState<string | null>(null);
  const change = (text: string | null) => {
    setDraft(text);
    setError(null);
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: refused text must not hide a value that is set in another way
  useEffect(() => void (error && change(null)), [value]);
  const commit = async () => {
    if (draft === null) return;
    try {
      await onCommit(draft);
      setDraft((latest) => (latest === draft ? null : latest));
    } catch (refusal) {
      setError(asSentence(messageOf(refusal)));
    }
  };
  return (
    <TextField
      {...rest}
      value={draft ?? value ?? ""}
      error={error}
      onChange={change}
      onBlur={value === undefined ? () => setError(null) : commit}
      onKeyDown={(event) => {
        if (event.key === "Enter") void commit();
        if (event.key !== "Escape" || draft === null) return;
        event.preventDefault();
        change(null);
      }}
    />
  );
}

interface SelectProps<Value extends string> extends Labelled {
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
  disabled?: boolean;
}

export function Select<Value extends string>({ value, options, onChange, disabled, ...label }: SelectProps<Value>) {
  return (
    <span className="field">
      <label>
        <Label {...label} />
        <select value={value} disabled={disabled} onChange={(event) => onChange(event.currentTarget.value as Value)}>
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      </label>
    </span>
  );
}

/** A few exclusive choices, side by side. */
export function Segmented<Value extends string>({ label, value, options, onChange, disabled }: SelectProps<Value>) {
  const name = useId();
  return (
    <span className="segmented" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={name}
            disabled={disabled}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </span>
  );
}

interface CheckboxProps {
  label: ReactNode;
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
}

export function Checkbox({ label, onChange, ...rest }: CheckboxProps) {
  return (
    <label className="checkbox">
      <input type="checkbox" onChange={(event) => onChange(event.currentTarget.checked)} {...rest} />
      {label}
    </label>
  );
}

export function FileButton({ onFile, ...rest }: ButtonProps & { onFile: (file: File) => void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

export function CopyButton({ label, text }: { label: string; text: () => string | Promise<string> }) {
  const [outcome, setOutcome] = useState<{ icon: IconName; label: string } | null>(null);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(await text());
      setOutcome({ icon: "check", label: "Copied" });
    } catch (error) {
      setOutcome({ icon: "error", label: `Not copied: ${messageOf(error)}` });
    }
    setTimeout(setOutcome, 2000, null);
  };
  return <IconButton icon={outcome?.icon ?? "copy"} label={outcome?.label ?? label} onClick={copy} />;
}
