import { useEffect } from "preact/compat";
import { create } from "zustand";
import { GLOSSARY } from "./glossary.ts";
import { clamp } from "./numbers.ts";
import "./terms.css";

const TERMS = Object.keys(GLOSSARY);
/** A term inside a longer name, such as a column's, is not one. */
const PATTERN = new RegExp(`(?<![\\w./-])((?:${TERMS.join("|")})s?)(?![\\w/-]|\\.\\w)`, "gi");
/** A line may break after any button, so the punctuation that follows a term is kept with it. */
const WITH_PUNCTUATION = new RegExp(`${PATTERN.source}([.,;:)]*)`, "gi");
const TIP = { id: "term-tip", width: 300, height: 130, margin: 8 };

const termIn = (text: string) => TERMS.find((term) => text.toLowerCase().startsWith(term.toLowerCase()));

/** Of the first term in a text. */
export const meaningIn = (text: string) => GLOSSARY[termIn(text.match(PATTERN)?.[0] ?? "") ?? ""];

const useShown = create<{ anchor: HTMLElement | null }>(() => ({ anchor: null }));
const show = (event: Event) => useShown.setState({ anchor: event.currentTarget as HTMLElement });
const hide = () => useShown.setState({ anchor: null });

/** Text in which each term, where it first appears, explains itself to the pointer, a tap or the keyboard's focus. */
export function Terms({ text }: { text: string }) {
  const seen = new Set<string | undefined>();
  return text.split(WITH_PUNCTUATION).map((piece, index, pieces) => {
    if (index % 3 !== 1) return index % 3 === 0 ? piece : null;
    const punctuation = pieces[index + 1];
    if (seen.size === seen.add(termIn(piece)).size) return piece + punctuation;
    return (
      <span key={piece} className="term-unbroken">
        <button
          type="button"
          className="term"
          aria-describedby={TIP.id}
          onPointerEnter={show}
          onFocus={show}
          onClick={show}
          onPointerLeave={hide}
          onBlur={hide}
          onKeyDown={({ key }) => key === "Escape" && hide()}
        >
          {piece}
        </button>
        {punctuation}
      </span>
    );
  });
}

/** There is one for the page, outside the panels, which would clip it. */
export function TermTip() {
  const { anchor } = useShown();
  // An element that is removed under the pointer reports no leaving.
  useEffect(() => {
    if (!anchor) return;
    const watcher = new IntersectionObserver(([entry]) => entry?.isIntersecting || hide());
    watcher.observe(anchor);
    return () => watcher.disconnect();
  }, [anchor]);
  const box = anchor?.getBoundingClientRect();
  const place = box && {
    left: clamp(box.left, TIP.margin, innerWidth - TIP.width - TIP.margin),
    ...(box.bottom + TIP.height > innerHeight ? { bottom: innerHeight - box.top + 4 } : { top: box.bottom + 4 }),
  };
  return (
    <div id={TIP.id} role="tooltip" className="term-tip" hidden={!anchor} style={{ width: TIP.width, ...place }}>
      {anchor && meaningIn(anchor.textContent)}
    </div>
  );
}
