// Keeps the keyboard's focus somewhere useful while the table is redrawn round it.

import { byId, nameOf } from "../../shared/dom.js";

const STOPS = "button:enabled, a[href], select, input, textarea";

const [board, cover] = ["board", "cover"].map(byId);

/** @type {{node: Element, home: string} | null} With a selector for the panel that it was in. */
let last = null;

export function isByKeyboard() {
  return document.body.hasAttribute("data-keyboard");
}

/** To where the next choice is made: the cards over the board if there are any. */
export function goToPlay() {
  const heading = cover.hidden ? null : cover.querySelector("h2");
  if (heading) heading.tabIndex = -1;
  (heading ?? board).focus({ preventScroll: true });
}

/**
 * Move the focus round the controls within a node.
 * @param {Element} node
 * @param {1 | -1} way
 */
export function cycle(node, way, kinds = STOPS) {
  const stops = /** @type {HTMLElement[]} */ ([...node.querySelectorAll(kinds)]);
  const now = stops.findIndex((each) => each === document.activeElement);
  stops.at((now < 0 && way < 0 ? -1 : now + way) % stops.length)?.focus();
}

/** @param {Element} node */
function isGone(node) {
  return !node.isConnected || node.closest("[hidden], :disabled") !== null;
}

/** @param {NonNullable<typeof last>} lost */
function successor({ node, home }) {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const panel = dialog ?? (home ? document.querySelector(home) : null);
  const stops = [...(panel?.querySelectorAll(STOPS) ?? [])].filter((each) => !isGone(each));
  return stops.find((each) => nameOf(each) === nameOf(node)) ?? (dialog && stops[0]);
}

function keep() {
  const now = document.activeElement;
  if (now === board && !cover.hidden) return goToPlay();
  if (!last || !isGone(last.node) || (now !== document.body && now !== last.node)) return;
  const next = successor(last);
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  else goToPlay();
}

document.addEventListener("focusin", ({ target }) => {
  if (!(target instanceof Element)) return;
  const panel = target.closest("#party, #own, #cover, #errand");
  const sheet = target.closest("[data-sheet]")?.getAttribute("data-sheet");
  const within = sheet ? ` [data-sheet="${CSS.escape(sheet)}"]` : "";
  last = { node: target, home: panel ? `#${panel.id}${within}` : "" };
});
new MutationObserver(keep).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden", "disabled"],
});

// Space and the modifiers are pressed by those who play with a mouse, too.
document.addEventListener(
  "keydown",
  ({ key }) => {
    if (![" ", "Shift", "Control", "Alt", "Meta"].includes(key)) document.body.dataset.keyboard = "";
  },
  { capture: true },
);
for (const type of ["pointerdown", "wheel"]) {
  document.addEventListener(type, () => delete document.body.dataset.keyboard, { capture: true });
}
byId("skip").addEventListener("click", (event) => (event.preventDefault(), goToPlay()));
goToPlay();
