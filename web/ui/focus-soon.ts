/** Focuses the first element on show that matches. It may belong to a view whose code or data is still on its way. */
export function focusSoon(selector: string, framesLeft = 60): void {
  const element = [...document.querySelectorAll<HTMLElement>(selector)].find((each) => each.offsetParent !== null);
  element?.focus();
  if (!element && framesLeft > 0) requestAnimationFrame(() => focusSoon(selector, framesLeft - 1));
}
