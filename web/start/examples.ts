import type { ParamChanges } from "../state/url-schema.ts";

/** Links into the samples: `params` are the keys of the fragment. */
export const examples: { title: string; about: string; sample: string; params: ParamChanges }[] = [
  {
    title: "Find the footer",
    about: "The last eight bytes say where a reader must look.",
    sample: "tiny",
    params: { node: "footer_length", tab: "columns" },
  },
  {
    title: "Walk a chunk's pages",
    about: "Each header says where the next page begins.",
    sample: "pages-v1",
    params: { node: "row_group/0/column/0/page/0/header", tab: "columns", chunks: 0 },
  },
  {
    title: "Follow a cell to its bits",
    about: "From a value to its level, index and dictionary entry.",
    sample: "row-groups",
    params: { row: 3, field: 2, tab: "rows" },
  },
  {
    title: "Skip row groups",
    about: "Sorted values let a reader rule out nearly everything.",
    sample: "sorted",
    params: { where: "order_id = 431", tab: "pruning" },
  },
  {
    title: "Meet a Bloom false positive",
    about: "One filter says maybe to a customer who is not there.",
    sample: "sorted",
    params: { where: "customer_id = 500005", tab: "pruning", evidence: "bloom" },
  },
  {
    title: "Step the strategies",
    about: "Seven ways to fetch one row, and what each costs.",
    sample: "sorted",
    params: { where: "order_id = 431", tab: "timeline", strategy: "no-pruning" },
  },
];
