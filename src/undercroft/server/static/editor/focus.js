// Putting the keyboard's focus on a field of the side panel.

/**
 * Go on with a field, or with the first of a table's.
 * @param {string} path
 * @param {boolean} begin whether a field of squares asks for them at once
 */
export function focusOn(path, begin) {
  const table = document.getElementById(`fields:${path}`);
  const first = table?.querySelector(":scope > .text > :is(input, textarea)");
  const node = document.getElementById(`field:${path}`) ?? first ?? table?.querySelector("select");
  if (!(node instanceof HTMLElement)) return;
  // A keyboard that springs up would hide the map.
  if (!begin && matchMedia("(pointer: coarse)").matches) return;
  node.focus();
  if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) node.select();
  if (begin && node.dataset.pick) node.click();
}
