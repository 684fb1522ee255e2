// The card that says what a click would do: afloat by the pointer, or pinned with its buttons.

import * as camera from "../../board/camera.js";
import { gridless } from "../../board/grain.js";
import { byId, cited, clamp, control, html, refill } from "../../shared/dom.js";
import { point, sentences } from "../../shared/herald.js";
import { say, sayAs } from "../../shared/words.js";
import { button } from "../buttons.js";
import { isByKeyboard } from "../keyboard/focus.js";

/** @import {Child} from "../../shared/dom.js" */
/** @import {Point, Preview} from "../../shared/wire.js" */

const GAP = 8;
const OFF_THE_BOARD = 4; // to cover the prompt is as bad as to hide so many figures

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
    (title || odds) && html("h3", { "aria-level": 2 }, title, odds && html("b", {}, odds)),
    ...lines.map((line) => html("p", {}, line)),
    ...warnings.map((line) => html("p", { class: "warning" }, line)),
    refusal && cited(refusal.reason, refusal.rule, { class: "refusal" }),
  ];
}

/**
 * @param {Preview} preview
 * @param {Point} at
 */
export function float(preview, at) {
  if (isBlank(preview)) return hide();
  const [, second, third] = preview.buttons;
  const more = isByKeyboard() ? "." : say("Right-click");
  const rest = [
    second && html("p", { class: "also" }, html("kbd", {}, sayAs("key", "Shift")), ` ${second.label}`),
    third && html("p", { class: "also" }, html("kbd", {}, more), ` ${say("More")}`),
  ];
  const key = JSON.stringify([preview, more]);
  if (floating !== key) refill(card, ...words(preview), ...rest);
  floating = key;
  show("", at);
}

/**
 * @param {Preview} preview
 * @param {Point | null} at null to stand clear of the play
 * @param {{close: () => void, heading?: string, why?: string, extra?: Child}} parts
 */
export function pin(preview, at, { close, heading, why, extra }) {
  const buttons = preview.buttons.map((each, n) =>
    button({ ...each, key: "", caution: "", primary: !n, detail: n ? each.detail : "" }),
  );
  floating = "";
  refill(
    card,
    heading && html("p", { class: "eyebrow" }, heading),
    ...words(preview),
    why && html("p", { class: "why" }, why),
    buttons.length > 0 && html("div", { class: "row" }, ...buttons, extra),
    control({ class: "close", "aria-label": say("Close") }, close, "×"),
  );
  show("pinned", at);
  const { title, odds, lines, warnings, refusal } = preview;
  point(sentences(heading, title, odds, ...lines, ...warnings, refusal?.reason, why));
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

/** Beside its square, or else at the board's edge: wherever it hides least of the play. */
function place() {
  if (card.hidden) return;
  const room = byId("board").getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const middle = room.left + (room.width - width) / 2;
  const spots = [
    [middle, room.bottom],
    [middle, room.top],
  ];
  if (anchor) {
    // From the middle of its own square; or past the far rim of a base that is pointed at.
    const clear = gridless ? 1.8 : 0.7;
    const [left, top] = camera.toScreen([anchor[0] - clear, anchor[1] - clear]);
    const [right, bottom] = camera.toScreen([anchor[0] + clear, anchor[1] + clear]);
    const [x, y] = [(left + right - width) / 2, (top + bottom - height) / 2];
    const corners = [right, left - width].flatMap((x) => [top - height, bottom].map((y) => [x, y]));
    spots.unshift([x, top - height], [x, bottom], [right, y], [left - width, y], ...corners);
  }
  const play = [...document.querySelectorAll("#board .token > .base, #under > *")];
  play.push(...document.querySelectorAll("#board .token.foe > .base")); // they count double
  const boxes = play.map((node) => node.getBoundingClientRect());
  const [ax, ay] = anchor ? camera.toScreen(anchor) : [-GAP, -GAP];
  const scored = spots.map(([x, y], rank) => {
    const left = clamp(x, room.left + GAP, room.right - width - GAP);
    const top = clamp(y, room.top + GAP, room.bottom - height - GAP);
    /** @param {{left: number, right: number, top: number, bottom: number}} box */
    const hides = (box) =>
      box.left < left + width && box.right > left && box.top < top + height && box.bottom > top;
    const own = hides({ left: ax - GAP, right: ax + GAP, top: ay - GAP, bottom: ay + GAP });
    return { left, top, cost: (own ? 100 : 0) + boxes.filter(hides).length + rank / 5 };
  });
  // A phone's board may have no room for a long card, or one with buttons, but the panels below have.
  const isLong = height > room.height / 2;
  if (anchor && (isLong || card.matches(".pinned")) && innerHeight - room.bottom > height / 2) {
    const top = innerHeight - height - GAP;
    if (ay + GAP < top) scored.push({ left: middle, top, cost: isLong ? -1 : OFF_THE_BOARD });
  }
  const [{ left, top }] = scored.sort((a, b) => a.cost - b.cost);
  Object.assign(card.style, { left: `${left}px`, top: `${top}px` });
}

byId("board").addEventListener("moved", place);
