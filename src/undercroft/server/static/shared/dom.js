// Making elements. Strings always become text nodes, never markup.

import { capital, say, sayAs } from "./words.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

const DOUBLE_CLICK = 300;

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, String(value));
  }
  fill(node, ...children);
  return node;
}

/**
 * @param {Element} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  node.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {(event: MouseEvent, node: HTMLElement) => void} act
 * @param {Child[]} children
 */
export function control(attributes, act, ...children) {
  const node = html("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", (event) => act(event, node));
  return node;
}

/** @param {string} id */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`the page has no #${id}`);
  return node;
}

/** @param {string} symbol */
export function art(symbol) {
  return svg("svg", { class: "art", "aria-hidden": true }, svg("use", { href: `#${symbol}` }));
}

/** @param {string[]} faces the art of some dice, whose symbols say what they show */
export function facesInWords(faces) {
  const words = faces.map((face) => document.getElementById(face)?.dataset.words ?? face);
  return words.map((each) => sayAs("die face", each)).join(", ");
}

/** @param {string[]} faces the art of some dice, to stand in a button or a tag */
export function pips(faces) {
  const attributes = { class: "faces", role: "img", "aria-label": facesInWords(faces) };
  return faces.length > 0 && html("span", attributes, ...faces.map(art));
}

/** @type {Record<string, string>} */
const KEY_NAMES = {
  Space: sayAs("key", "Space"),
  Escape: sayAs("key", "Esc"),
  Backspace: sayAs("key", "Backspace"),
};

/** @param {string} key */
export function keyName(key) {
  return KEY_NAMES[key] ?? key;
}

/** @param {string} key A button's shortcut, as it is written on the keyboard. */
export function keyCap(key) {
  return html("kbd", { "aria-hidden": true }, capital(keyName(key)));
}

/** @param {string} text For a screen reader alone. */
export function spoken(text) {
  return html("span", { class: "spoken" }, text);
}

/** @param {Element} node What tells a control from its neighbours, and outlasts a redraw. */
export function nameOf(node) {
  return node.getAttribute("aria-label") ?? (node.querySelector("b") ?? node).textContent;
}

/** @param {string} rule */
export function ruleLink(rule) {
  // A game's rules gain tables as it goes on, and a tab reloads only for another address.
  const href = `${document.body.dataset.rules}?${Date.now()}#${rule}`;
  const attributes = { class: "rule", href, target: "rules", title: rule };
  return rule ? html("a", attributes, say("Rule"), spoken(` ${rule}`)) : null;
}

/**
 * @param {string} text
 * @param {string} rule
 * @param {Attributes} attributes
 */
export function cited(text, rule, attributes = {}) {
  return html("p", attributes, `${text} `, ruleLink(rule));
}

/**
 * Refill a node, and leave the keyboard's focus on the control of the same name, or on the board.
 * @param {Element} node
 * @param {Child[]} children
 */
export function refill(node, ...children) {
  const focused = node.contains(document.activeElement) ? document.activeElement : null;
  fill(node, ...children);
  if (!focused) return;
  const same = [...node.querySelectorAll("button")].find((each) => nameOf(each) === nameOf(focused));
  (same ?? byId("board")).focus({ preventScroll: true });
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Refill a node only when it differs, so that a press on it is not lost nor its words read twice.
 * @param {Element} node
 * @param {unknown} source all that its children depend on
 * @param {() => Child[]} children
 */
export function redraw(node, source, children) {
  const key = JSON.stringify(source);
  if (drawnFrom.get(node) !== key) refill(node, ...children());
  drawnFrom.set(node, key);
}

/** @returns {(click: MouseEvent) => boolean} tells the second half of a double click */
export function doubleClicks() {
  let last = -Infinity;
  return ({ detail, timeStamp }) => {
    const isSoon = timeStamp - last < DOUBLE_CLICK;
    last = timeStamp;
    return detail > 1 && isSoon;
  };
}
