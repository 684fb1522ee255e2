// Bring a form up to date in place, so that the focus, the caret and the open folds stay.

/**
 * @param {Element} old
 * @param {Element | DocumentFragment} fresh it is taken apart
 * @param {boolean} values whether the fields' values are up to date too
 */
export function morph(old, fresh, values) {
  /** @param {Node} node */
  const key = (node) => `${node.nodeName} ${node instanceof Element ? node.id : ""}`;
  const spare = [...old.childNodes];
  const nodes = [...fresh.childNodes].map((node) => {
    const found = spare.findIndex((each) => key(each) === key(node));
    if (found < 0) return node;
    const [kept] = spare.splice(found, 1);
    if (kept instanceof Element && node instanceof Element) update(kept, node, values);
    else kept.nodeValue = node.nodeValue;
    return kept;
  });
  for (const node of spare) node.remove();
  // Moving a node would take the focus from it, so the others go round it.
  const pivot = nodes.findIndex((node) => node.contains(document.activeElement));
  if (pivot >= 0) {
    nodes[pivot].before(...nodes.slice(0, pivot));
    nodes[pivot].after(...nodes.slice(pivot + 1));
  } else if (nodes.some((node, n) => old.childNodes[n] !== node)) old.append(...nodes);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {boolean} values
 */
function update(old, fresh, values) {
  const isField = fresh.matches("input, select, textarea");
  const { value, checked } = /** @type {HTMLInputElement} */ (fresh);
  const field = /** @type {HTMLInputElement} */ (old);
  const had = { value: field.value, checked: field.checked };
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && name !== "open") old.setAttribute(name, value);
  }
  if (!old.matches("textarea")) morph(old, fresh, values);
  if (!isField) return;
  const isTyping = old.matches(":focus:not(select, [type=checkbox])");
  const due = values && !isTyping ? { value, checked } : had;
  if (field.value !== due.value) field.value = due.value;
  if (old.matches("[type=checkbox]")) field.checked = due.checked;
}
