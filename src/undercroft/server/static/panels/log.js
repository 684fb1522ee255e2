// The log. It follows play until the player scrolls up.

import { byId } from "../shared/dom.js";
import { speak } from "../shared/herald.js";
import { say } from "../shared/words.js";
import { entry, tell } from "./entry.js";
import * as latest from "./latest.js";

/** @import {Frame} from "../shared/wire.js" */

const PAGE = 200; // lines drawn at a time
const MOST_RETOLD = 10; // of the lines that came while this screen was away

const [journal, log, earlier] = ["journal", "log", "earlier"].map(byId);

/** @type {Frame[]} */
let frames = [];
let following = true;
let lastTop = 0;

function keepUp() {
  while (following && log.childElementCount > PAGE) log.firstElementChild?.remove();
  earlier.hidden = log.childElementCount >= frames.length;
  if (!following) return;
  journal.scrollTop = journal.scrollHeight;
  // Trimming can lower scrollTop, which must not be taken for the player scrolling up.
  lastTop = journal.scrollTop;
}

/** @param {Frame[]} all Only what differs from the log as it stood is said. */
function retell(all) {
  let alike = 0;
  while (alike < all.length && all[alike].line.text === frames[alike]?.line.text) alike += 1;
  const undone = frames.slice(alike).find(({ line }) => line.text);
  // A longer log is that of another seat, which knows more.
  if (undone && all.length <= frames.length) {
    speak(say("Back to before: {line}", { line: undone.line.text }));
  }
  all.slice(alike).slice(-MOST_RETOLD).forEach(tell);
}

/** @param {Frame[]} all */
export function restart(all) {
  if (frames.length) retell(all);
  frames = [...all];
  latest.clear();
  log.replaceChildren(...frames.slice(-PAGE).map(entry));
  keepUp();
}

/** @param {Frame} frame */
export function add(frame) {
  if (!frame.line.text && !frame.why) return;
  frames.push(frame);
  log.append(entry(frame));
  tell(frame);
  requestAnimationFrame(keepUp);
  latest.add(frame);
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
new ResizeObserver(keepUp).observe(journal);
document.addEventListener("played", () => {
  following = true;
  latest.clear();
});
