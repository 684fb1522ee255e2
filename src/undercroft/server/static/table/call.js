// Entering real dice: a press for each die, and the last one sends them. A card is named likewise.

import { art, control, html, keyCap, refill } from "../shared/dom.js";
import { point } from "../shared/herald.js";
import { say } from "../shared/words.js";
import { move, session } from "./session.js";

/** @import {Call, Face} from "../shared/wire.js" */

const KEYS = "1234567890-="; // a row of the keyboard, so that a twelve-sided die fits
const MOST_NAMED = 4; // faces with names that the bar has room for

/** The dice pressed so far. They outlast a dropped line, but not the call. */
let held = { call: "", entered: /** @type {Face[]} */ ([]) };

/** @param {Call} call Its faces are laid over the board, as cards. */
export function isDraw({ count, faces }) {
  return count === 1 && faces.length > MOST_NAMED && faces.some(({ label }) => /\p{L}/u.test(label));
}

/** @param {Face[] | null} chosen With null, the referee rolls. */
export function enter(chosen) {
  const faces = chosen && chosen.map(({ value }) => value);
  held = { call: "", entered: [] };
  move((revision) => ({ type: "roll", revision, faces }));
}

/**
 * @param {Face} face
 * @param {number} n its place among the faces
 * @param {string} kind
 * @param {() => void} act
 */
function faceButton({ label, art: symbol }, n, kind, act) {
  const key = KEYS[n];
  const isNumber = /^\d+$/.test(label);
  return control(
    { class: kind, "aria-keyshortcuts": key },
    act,
    symbol && art(symbol),
    html("span", { class: Boolean(symbol) && isNumber && "spoken" }, html("b", {}, label)),
    key && key !== label && keyCap(key),
  );
}

/** @param {Call} call */
export function deck({ faces }) {
  const cards = faces.map((face, n) => faceButton(face, n, "item", () => enter([face])));
  return html("div", { class: "cards" }, ...cards);
}

/** @param {Call} call */
export function dicePad({ title, count, faces }) {
  const call = `${session.update?.revision} ${title}`;
  if (held.call !== call) held = { call, entered: [] };
  const { entered } = held;
  const tray = html("div", { class: "tray", role: "group" });

  /** @param {number} n */
  function slot(n) {
    const face = entered[n];
    if (!face) return html("i", { class: n === entered.length && "next" });
    const attributes = {
      "aria-label": say("Take back die {number}: {face}", { number: n + 1, face: face.label }),
      "aria-keyshortcuts": n === entered.length - 1 && "Backspace",
    };
    const takeBack = () => (entered.splice(n, 1), draw(), recite());
    return control(attributes, takeBack, face.art ? art(face.art) : face.label);
  }

  function draw() {
    tray.ariaLabel = say("{done} of {all} entered", { done: entered.length, all: count });
    refill(tray, ...Array.from({ length: count }, (_, n) => slot(n)));
  }

  function recite() {
    const faces = entered.map(({ label }) => label).join(", ");
    point(say("{done} of {all}: {faces}", { done: entered.length, all: count, faces }));
  }

  /** @param {Face} face */
  function add(face) {
    if (entered.length === count) return;
    entered.push(face);
    draw();
    recite();
    if (entered.length === count) enter(entered);
  }

  draw();
  const buttons = faces.map((face, n) => faceButton(face, n, "face", () => add(face)));
  const keys = html("div", { class: "keys" }, ...buttons);
  return html("div", { class: "pad" }, count > 1 && tray, keys);
}
