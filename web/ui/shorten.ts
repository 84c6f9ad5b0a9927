/** A number in a text, with its sign, separators and exponent. Digits inside a word or in long bytes are not one. */
const NUMBER = /(?<![\w.])-?(?:0x[\da-f]{1,16}|\d+(?:,\d{3})*(?:\.\d+)?(?:e[+-]?\d+)?)(?!\w)/gi;
/** A text that is one quantity. With leading zeros it would be a code. */
const QUANTITY = /^-?(?:0|[1-9]\d*(?:,\d{3})*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const MAX_DIGITS = 15;
const MAX_CHARACTERS = 400;

function rounded(value: number, fits: (text: string) => boolean): string {
  for (let digits = MAX_DIGITS; digits > 0 && Number.isFinite(value); digits--) {
    const near = Number(value.toPrecision(digits));
    const found = [`≈${near}`, `≈${near.toExponential()}`].find(fits);
    if (found) return found;
  }
  return "…";
}

/**
 * Shortens a text until it fits, and never so that a number reads as another. A number on its own is rounded and marked
 * with "≈". Other text ends in "…" before a number rather than inside it.
 */
export function shorten(text: string, fits: (text: string) => boolean): string {
  if (text.length <= MAX_CHARACTERS && fits(text)) return text;
  if (QUANTITY.test(text)) return rounded(Number(text.replaceAll(",", "")), fits);
  const characters = [...text.slice(0, MAX_CHARACTERS)];
  let [low, high] = [0, characters.length - 1];
  const head = (count: number) => characters.slice(0, count).join("").trimEnd();
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(`${head(middle)}…`)) low = middle;
    else high = middle - 1;
  }
  const end = head(low).length;
  const numbers = [...text.slice(0, 2 * MAX_CHARACTERS).matchAll(NUMBER)];
  const split = numbers.find(({ index, 0: number }) => index < end && end < index + number.length);
  return `${text.slice(0, split?.index ?? end)}…`;
}
