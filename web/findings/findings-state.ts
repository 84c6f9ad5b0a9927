import { create } from "zustand";
import type { CheckSummary } from "../../lib/index.ts";

/** The latest check of the open file, for the tab's badge. */
export const useCheckSummary = create<{ summary?: CheckSummary }>(() => ({}));
