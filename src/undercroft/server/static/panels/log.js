// The log, and its latest lines over the board.

import { find } from "../board/board.js";
import { art, byId, facesInWords, html, ruleLink } from "../shared/dom.js";
import { say, sentences } from "../shared/herald.js";

/** @import {Frame} from "../shared/wire.js" */

const PAGE = 200; // lines drawn at a time
const MOST_RETOLD = 10; // of the lines that came while this screen was away
const LATEST_FOR = 5000;
const SUBJECT = 100; // to hide a figure that the lines are about is worse than to hide all the rest

const [journal, log, earlier, latest] = ["journal", "log", "earlier", "latest"].map(byId);

/** @type {Frame[]} */
let frames = [];
let following = true;
let lastTop = 0;
let timer = 0;
/** @type {string[]} The ids of the figures that the latest lines are about. */
let subjects = [];
/** @type {(() => HTMLElement) | undefined} A replay has no table to hand a note to. */
let handOver;

/** @param {() => HTMLElement} make */
export function handOverWith(make) {
  handOver = make;
}

/** @param {string[][]} sides */
function rolled(sides) {
  return sides.map(facesInWords).join(" against ");
}

/** @param {Frame} frame */
function tell({ line }) {
  const dice = rolled(line.dice);
  if (line.text) say(sentences(line.text, dice && `Dice: ${dice}`, line.detail));
}

/** @param {string[][]} sides */
function dice(sides) {
  return html(
    "div",
    { class: "dice", role: "img", "aria-label": rolled(sides) },
    ...sides.flatMap((faces, n) => [
      n > 0 && html("i", {}, "v"),
      html("span", {}, ...faces.map(art)),
    ]),
  );
}

/** @param {Frame} frame */
function entry({ line, rule, why }) {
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

export function keepUp() {
  while (following && log.childElementCount > PAGE) log.firstElementChild?.remove();
  earlier.hidden = log.childElementCount >= frames.length;
  if (!following) return;
  journal.scrollTop = journal.scrollHeight;
  // Trimming can lower scrollTop, which must not be taken for the player scrolling up.
  lastTop = journal.scrollTop;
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

/** @param {Frame[]} all Only what differs from the log as it stood is said. */
function retell(all) {
  let alike = 0;
  while (alike < all.length && all[alike].line.text === frames[alike]?.line.text) alike += 1;
  const undone = frames.slice(alike).find(({ line }) => line.text);
  // A longer log is that of another seat, which knows more.
  if (undone && all.length <= frames.length) say(`Back to before: ${undone.line.text}`);
  all.slice(alike).slice(-MOST_RETOLD).forEach(tell);
}

/** @param {Frame[]} all */
export function restart(all) {
  if (frames.length) retell(all);
  frames = [...all];
  latest.replaceChildren();
  log.replaceChildren(...frames.slice(-PAGE).map(entry));
  keepUp();
}

/** @param {Frame} frame */
export function add(frame) {
  const { text, tone, cue } = frame.line;
  if (!text && !frame.why) return;
  frames.push(frame);
  log.append(entry(frame));
  tell(frame);
  requestAnimationFrame(keepUp);
  if (!text || ["heading", "tale", "quiet"].includes(tone)) return;
  if (frame.line.dice.length) latest.replaceChildren();
  if (!latest.childElementCount) subjects = [];
  if (cue) subjects.push(cue.actor, cue.target);
  latest.append(entry({ ...frame, rule: "", why: "" }));
  if (latest.childElementCount > 3) latest.firstElementChild?.remove();
  requestAnimationFrame(standClear);
  clearTimeout(timer);
  timer = setTimeout(() => latest.replaceChildren(), LATEST_FOR);
}

earlier.addEventListener("click", () => {
  following = false;
  const [hidden, below] = [frames.length - log.childElementCount, journal.scrollHeight];
  log.prepend(...frames.slice(Math.max(hidden - PAGE, 0), hidden).map(entry));
  journal.scrollTop += journal.scrollHeight - below;
  keepUp();
});

journal.addEventListener("scroll", () => {
  const { scrollTop, scrollHeight, clientHeight } = journal;
  const atEnd = scrollHeight - scrollTop - clientHeight < 40;
  following = atEnd || (following && scrollTop >= lastTop);
  lastTop = scrollTop;
});
byId("board").addEventListener("moved", standClear);
new ResizeObserver(keepUp).observe(journal);
document.addEventListener("played", () => {
  following = true;
  latest.replaceChildren();
});
