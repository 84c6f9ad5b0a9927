import { type Compression, encodingText, type TriedColumn, type WhatIf } from "../../lib/index.ts";

/** A cell of the what-if table, and a point of its chart. */
export interface Choice {
  /** Its row, as the address has it and as people read it. */
  encoding: string;
  label: string;
  codec: Compression;
  bytes: number;
  us: number;
  /** Of a choice for the whole file. */
  read?: WhatIf;
}

const POLICIES: Record<WhatIf["encoding"], string> = {
  present: "As they are",
  smallest: "Smallest for each",
  plain: "PLAIN",
  dictionary: "Dictionary",
  delta: "Delta",
  split: "BYTE_STREAM_SPLIT",
};

export const totalUs = ({ ends_us, decode_us }: WhatIf) => (ends_us.at(-1) ?? 0) + decode_us;

export const fileChoice = (read: WhatIf): Choice => ({
  encoding: read.encoding,
  label: POLICIES[read.encoding],
  codec: read.codec,
  bytes: read.file_bytes,
  us: totalUs(read),
  read,
});

export const columnChoices = ({ trials }: TriedColumn): Choice[] =>
  trials.map((trial) => ({
    encoding: encodingText(trial),
    label: encodingText(trial),
    codec: trial.codec,
    bytes: trial.bytes,
    us: trial.decode_us,
  }));

/** Those that no other choice beats in both size and time, smallest first. */
export function bestTrades(choices: Choice[]): Choice[] {
  const best: Choice[] = [];
  for (const choice of choices.toSorted((a, b) => a.bytes - b.bytes || a.us - b.us)) {
    if (choice.us < (best.at(-1)?.us ?? Infinity)) best.push(choice);
  }
  return best;
}
