// The card that says what a click would do: afloat by the pointer, or pinned with its buttons.

import { button } from "./buttons.js";
import * as camera from "./camera.js";
import { byId, clamp, control, html, refill, ruleLink } from "./dom.js";

/** @import {Child} from "./dom.js" */
/** @import {Point, Preview} from "./wire.js" */

const GAP = 8;

const card = byId("card");

/** @type {Point | null} */
let anchor = null;
let floating = "";

/** @param {Preview} preview */
export function isBlank({ title, lines, refusal, buttons }) {
  return !(title || lines.length || refusal || buttons.length);
}

/** @param {Preview} preview */
function words({ title, odds, lines, warnings, refusal }) {
  return [
    (title || odds) && html("h3", {}, title, odds && html("b", {}, odds)),
    ...lines.map((line) => html("p", {}, line)),
    ...warnings.map((line) => html("p", { class: "warning" }, line)),
    refusal && html("p", { class: "refusal" }, `${refusal.reason} `, ruleLink(refusal.rule)),
  ];
}

/**
 * @param {Preview} preview
 * @param {Point} at
 */
export function float(preview, at) {
  if (isBlank(preview)) return hide();
  const [, second, third] = preview.buttons;
  const rest = [
    second && html("p", { class: "also" }, html("kbd", {}, "Shift"), ` ${second.label}`),
    third && html("p", { class: "also" }, html("kbd", {}, "Right-click"), " More"),
  ];
  // Unchanged words are left alone, or a screen reader would read them out again.
  if (floating !== JSON.stringify(preview)) refill(card, ...words(preview), ...rest);
  floating = JSON.stringify(preview);
  show("", at);
}

/**
 * @param {Preview} preview
 * @param {Point | null} at null to stand clear of the play
 * @param {{close: () => void, heading?: string, why?: string, extra?: Child}} parts
 */
export function pin(preview, at, { close, heading, why, extra }) {
  const buttons = preview.buttons.map((each, n) => button({ ...each, key: "", primary: !n }));
  floating = "";
  refill(
    card,
    heading && html("p", { class: "eyebrow" }, heading),
    ...words(preview),
    why && html("p", { class: "why" }, why),
    buttons.length > 0 && html("div", { class: "row" }, ...buttons, extra),
    control({ class: "close", "aria-label": "Close" }, close, "×"),
  );
  show("pinned", at);
}

export function focus() {
  card.querySelector("button")?.focus({ preventScroll: true });
}

export function hide() {
  refill(card);
  [card.hidden, floating] = [true, ""];
}

/**
 * @param {string} kind
 * @param {Point | null} at
 */
function show(kind, at) {
  [card.className, card.hidden, anchor] = [kind, false, at];
  place();
}

/** On the far side of its square from whoever is acting, so that it does not hide the path. */
function place() {
  if (card.hidden) return;
  const room = byId("board").getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  let [x, top] = [room.left + room.width / 2, room.bottom - height - GAP];
  if (anchor) {
    const [middle, above] = camera.toScreen([anchor[0], anchor[1] - 0.75]);
    const [, below] = camera.toScreen([anchor[0], anchor[1] + 0.75]);
    const fromAbove = camera.focus !== null && camera.focus[1] < anchor[1] - 0.5;
    const under = above - height < room.top || (fromAbove && below + height < room.bottom);
    [x, top] = [middle, under ? below : above - height];
  } else if (camera.focus && camera.toScreen(camera.focus)[1] > room.top + room.height / 2) {
    top = room.top + GAP;
  }
  card.style.left = `${clamp(x - width / 2, room.left + GAP, room.right - width - GAP)}px`;
  card.style.top = `${clamp(top, room.top + GAP, innerHeight - height - GAP)}px`;
}

byId("board").addEventListener("moved", place);
