const MAX_SUGGESTIONS = 8;
const fold = (name: string) => name.toLowerCase().replace(/[\s\p{P}]/gu, "");

export interface Completion {
  /** Where the word under the caret begins. */
  from: number;
  names: string[];
}

/** The columns that could finish the word before the caret, if a column may stand there. */
export function complete(text: string, caret: number, names: string[], list: boolean): Completion {
  const before = text.slice(0, caret);
  const word = /[^\s,()=<>!']*$/.exec(before)?.[0] ?? "";
  const from = caret - word.length;
  const opens = list ? /(^|,)\s*$/ : /(^|\b(and|or|not)\s)[\s(]*$/i;
  const inText = before.split("'").length % 2 === 0;
  if (inText || !opens.test(before.slice(0, from)) || names.includes(word)) return { from, names: [] };
  const typed = fold(word);
  const starting = names.filter((name) => fold(name).startsWith(typed));
  const holding = names.filter((name) => fold(name).indexOf(typed) > 0);
  return { from, names: [...starting, ...holding].slice(0, MAX_SUGGESTIONS) };
}
