// The quest's words, to be read aloud. They stay up until the player has moved on.

import { byId, control, fill, html, refill } from "../shared/dom.js";
import { recall, remember } from "../shared/memory.js";
import { say } from "../shared/words.js";
import { isWatcher } from "./company.js";
import { openCorrections } from "./dialogs/corrections.js";
import { session } from "./session.js";

/** @import {Frame, Line} from "../shared/wire.js" */

const RECENT = 30; // lines of the log; an older tale is not brought up again
const READ_BY = 30_000; // after this long, a new tale takes the place of the old
const PAGE_READ_BY = 18_000;
const PAGE = 0.8; // of what shows, so that a cut line is seen whole
const TOGETHER = 3000; // a television cannot be scrolled, so it keeps only what came at once

const tale = byId("tale");
const key = `read.${document.body.dataset.game}`;

let told = 0;
let shownAt = 0;
let linesSince = 0;
let timer = 0;
/** @type {Line[]} */
let unread = [];

/** In the log, under a note that the referee does not play. Only the host is shown the button. */
export function handOver() {
  return html(
    "p",
    { class: "manual" },
    html("span", {}, say("Not automated: the table carries this out.")),
    control({ class: "hosts" }, () => openCorrections(), say("Correct…")),
  );
}

/** @param {Line} line One that the table must carry out has a panel of its own. */
function isTale({ tone, manual }) {
  return tone === "tale" && !manual;
}

function draw() {
  tale.hidden = unread.length === 0;
  [shownAt, linesSince] = [performance.now(), 0];
  const paragraphs = unread.flatMap(({ text, detail }) => [
    detail && html("h2", {}, detail),
    html("p", {}, text),
  ]);
  fill(
    tale,
    html("div", { tabindex: 0 }, ...paragraphs),
    control({ class: "close", "aria-label": say("Close the story") }, dismiss, "×"),
  );
  clearTimeout(timer);
  if (isWatcher() && !tale.hidden) turnPages();
}

/** On a television nobody can scroll it, or close it. */
function turnPages() {
  const text = /** @type {HTMLElement} */ (tale.firstElementChild);
  const isLast = text.scrollTop + text.clientHeight >= text.scrollHeight - 1;
  const turn = () => (text.scrollBy(0, PAGE * text.clientHeight), turnPages());
  timer = setTimeout(isLast ? dismiss : turn, isLast ? READ_BY : PAGE_READ_BY);
}

/** @param {Frame[]} log */
export function restart(log) {
  const tales = log.filter(({ line }) => isTale(line));
  const recent = log.slice(-RECENT);
  told = tales.length;
  unread = tales.slice(Number(recall(key))).flatMap((t) => (recent.includes(t) ? [t.line] : []));
  draw();
}

/** @param {Line} line A screen that makes no move must move on too, once play has. */
function age(line) {
  if (line.text) linesSince += 1;
  if (linesSince > RECENT && performance.now() - shownAt > READ_BY) dismiss();
}

/** @param {Line} line */
export function add(line) {
  if (!isTale(line)) return age(line);
  told += 1;
  const kept = isWatcher() ? TOGETHER : READ_BY;
  unread = performance.now() - shownAt > kept ? [line] : [...unread, line];
  draw();
}

/** False if there was none up. */
export function dismiss() {
  if (tale.hidden) return false;
  remember(key, String(told));
  refill(tale);
  [tale.hidden, unread] = [true, []];
  return true;
}

// Cards over the board hide it, so choosing among them does not count as moving on.
document.addEventListener("played", () => session.update?.prompt.covers_board || dismiss());
