// One line of the log: how it looks, what a screen reader is told, and how long it takes to read.

import { art, facesInWords, html, ruleLink } from "../shared/dom.js";
import { speak, sentences } from "../shared/herald.js";
import { say, sayAs } from "../shared/words.js";

/** @import {Frame} from "../shared/wire.js" */

/** @type {(() => HTMLElement) | undefined} A replay has no table to hand a note to. */
let handOver;

/** @param {() => HTMLElement} make */
export function handOverWith(make) {
  handOver = make;
}

/** @param {string[][]} sides */
function rolled(sides) {
  const [dice = "", ...rest] = sides.map(facesInWords);
  return rest.reduce((dice, others) => say("{dice} against {others}", { dice, others }), dice);
}

/** @param {Frame} frame */
export function tell({ line }) {
  const dice = rolled(line.dice);
  if (line.text) speak(sentences(line.text, dice && say("Dice: {dice}", { dice }), line.detail));
}

/** @param {string[][]} sides */
function dice(sides) {
  return html(
    "div",
    { class: "dice", role: "img", "aria-label": rolled(sides) },
    ...sides.flatMap((faces, n) => [
      n > 0 && html("i", {}, sayAs("versus", "v")),
      html("span", {}, ...faces.map(art)),
    ]),
  );
}

/** @param {Frame} frame */
export function entry({ line, rule, why }) {
  if (line.tone === "heading") {
    // The reason belongs to the action that ended the last round.
    const ended = why && html("div", { class: "entry" }, html("p", { class: "why" }, why));
    return html("div", {}, ended, html("h2", {}, line.text));
  }
  return html(
    "div",
    { class: `entry ${line.tone}` },
    line.text && html("p", {}, line.text),
    line.dice.length > 0 && dice(line.dice),
    line.detail && html("p", { class: "detail" }, line.detail),
    line.manual && handOver?.(),
    why && html("p", { class: "why" }, why),
    line.text && ruleLink(rule),
  );
}

/** @param {Frame} frame How long it is left for the player to take in. */
export function dwell({ line }) {
  if (line.tone === "tale") return 900;
  if (line.dice.length) return line.tone === "quiet" ? 200 : 750;
  if (line.cue?.kind === "reveal") return line.text ? 400 : 0;
  return line.text && line.tone !== "quiet" && line.tone !== "heading" ? 260 : 0;
}
