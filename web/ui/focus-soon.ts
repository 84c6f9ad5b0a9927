/** Focuses the first element on show that matches. It may belong to a view whose code or data is still on its way. */
export function focusSoon(selector: string, framesLeft = 60): void {
  const element = [...document.querySelectorAll<HTMLElement>(selector)].find((each) => each.offsetParent !== null);
  element?.focus();
  // One that is laid out but still hidden takes no focus.
  if (element !== document.activeElement && framesLeft > 0)
    requestAnimationFrame(() => focusSoon(selector, framesLeft - 1));
}
