// The log's latest lines, which lie over the board for a moment.

import { find } from "../board/board.js";
import { byId } from "../shared/dom.js";
import { entry } from "./entry.js";

/** @import {Frame} from "../shared/wire.js" */

const LATEST_FOR = 5000;
const SUBJECT = 100; // to hide a figure that the lines are about is worse than to hide all the rest

const latest = byId("latest");

let timer = 0;
/** @type {string[]} The ids of the figures that the lines are about. */
let subjects = [];

export function clear() {
  latest.replaceChildren();
}

/** @param {Frame} frame */
export function add(frame) {
  const { text, tone, cue } = frame.line;
  if (!text || ["heading", "tale", "quiet"].includes(tone)) return;
  if (frame.line.dice.length) clear();
  if (!latest.childElementCount) subjects = [];
  if (cue) subjects.push(cue.actor, cue.target);
  latest.append(entry({ ...frame, rule: "", why: "" }));
  if (latest.childElementCount > 3) latest.firstElementChild?.remove();
  requestAnimationFrame(standClear);
  clearTimeout(timer);
  timer = setTimeout(clear, LATEST_FOR);
}

/** The latest lines take the board's foot, or its head if they hide less there. */
function standClear() {
  if (!latest.childElementCount) return;
  const [atHead, atFoot] = [true, false].map((high) => {
    latest.classList.toggle("high", high);
    return figuresUnder(latest.getBoundingClientRect());
  });
  latest.classList.toggle("high", atHead < atFoot);
}

/** @param {DOMRect} box */
function figuresUnder({ left, right, top, bottom }) {
  let hidden = 0;
  for (const figure of document.querySelectorAll("#board .token > .base")) {
    const its = figure.getBoundingClientRect();
    if (its.left < right && its.right > left && its.top < bottom && its.bottom > top) {
      hidden += subjects.some((id) => find(id)?.contains(figure)) ? SUBJECT : 1;
    }
  }
  return hidden;
}

byId("board").addEventListener("moved", standClear);
