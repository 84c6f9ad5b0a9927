/** What the `?` dialog lists. Keys are separated by spaces. */
export const shortcuts: { where: string; keys: [keys: string, action: string][] }[] = [
  {
    where: "Anywhere",
    keys: [
      ["O", "Open a file"],
      ["G", "Go to an offset"],
      ["/", "Search the columns"],
      ["U", "Select the enclosing part"],
      ["1–5", "Go to a tab; again, to its next view"],
      ["Esc", "Abandon what was typed, then leave the field"],
      ["M", "Hide or show the structure and the bytes"],
      ["Alt+← Alt+→", "Back and forward"],
      ["Ctrl+Z Ctrl+Y", "Undo and redo an edit"],
    ],
  },
  {
    where: "Bytes",
    keys: [
      ["← → ↑ ↓", "Move; with Shift, select a range"],
      ["Ctrl+Home Ctrl+End", "First and last byte"],
      ["Ctrl+C", "Copy as hex"],
      ["Enter", "Start or stop typing hex over bytes"],
    ],
  },
  {
    where: "Structure and tables",
    keys: [
      ["↑ ↓ PgUp PgDn Home End", "Move"],
      ["→ ←", "Open and close; next and previous cell"],
      ["Enter", "Show a column's chunks; zoom into a size"],
      ["Backspace", "Back to the columns; zoom out"],
    ],
  },
  {
    where: "Rows",
    keys: [
      ["Enter", "Open the cell"],
      ["Ctrl+C", "Copy the cell's whole value"],
    ],
  },
  {
    where: "A table of many files",
    keys: [
      ["1–6", "Go to a view"],
      ["/", "Search the files"],
      ["Enter", "Open the file"],
      ["T", "Back from a file to its table"],
    ],
  },
  {
    where: "Timeline",
    keys: [
      ["← →", "Previous and next strategy; with Shift, pan"],
      ["↑ ↓", "Previous and next request"],
      ["+ − 0", "Zoom in, out, and to the whole read"],
    ],
  },
  {
    where: "File map",
    keys: [
      ["+ − 0", "Zoom in, out, and to the whole file"],
      ["← →", "Pan"],
      ["Enter", "Zoom to the selection"],
    ],
  },
];
