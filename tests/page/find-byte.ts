/** Runs in the page. It measures the byte's own digits, so a click there is where a person would click. */
export function findByte(offset: number): { hex: string; state: string; x: number; y: number } | null {
  for (const row of document.querySelectorAll<HTMLElement>(".hex-row")) {
    let index = offset - Number(row.dataset.start);
    for (const run of index >= 0 && row.checkVisibility() ? row.querySelectorAll(".hex-run") : []) {
      const bytes = run.textContent.split(" ");
      if (index < bytes.length) {
        const digits = new Range();
        digits.setStart(run.firstChild!, index * 3);
        digits.setEnd(run.firstChild!, index * 3 + 2);
        const { x, y, width, height } = digits.getBoundingClientRect();
        const edges = row.querySelector<SVGPathElement>(".hex-edges path")!;
        const justBefore = new DOMPoint(x - width / 4, y + height / 2).matrixTransform(edges.getScreenCTM()!.inverse());
        const opens = edges.isPointInFill(justBefore) ? " opens" : "";
        return { hex: bytes[index]!, state: run.className + opens, x: x + width / 2, y: y + height / 2 };
      }
      index -= bytes.length;
    }
  }
  return null;
}
