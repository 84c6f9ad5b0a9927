import type { TourId } from "../state/url-schema.ts";

/** `sample` is the file that the start screen runs it on. */
export const TOURS: { id: TourId; title: string; about: string; sample: string }[] = [
  {
    id: "footer",
    title: "Find the footer",
    about: "How a reader gets from the last bytes to the data.",
    sample: "tiny",
  },
  { id: "pages", title: "Pages, checksums and levels", about: "What a column is made of.", sample: "pages-v2" },
  { id: "columns", title: "Rows against columns", about: "Why one is dear and the other cheap.", sample: "row-groups" },
  {
    id: "bounds",
    title: "Bounds and Bloom filters",
    about: "How a reader skips what it does not need.",
    sample: "sorted",
  },
  { id: "read", title: "The phases of a read", about: "Requests, waits, and ways to have fewer.", sample: "sorted" },
];
