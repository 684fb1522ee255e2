// A small menu: beside whatever opened it, or over the log if it would otherwise hide the board.

import { byId, clamp, control, fill, html } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { cycle, goToPlay, isByKeyboard } from "./keyboard/focus.js";
import { watch, session } from "./session.js";

/** @import {Child} from "../shared/dom.js" */

const GAP = 8;

const popup = byId("popup");

/** @type {HTMLElement | null} */
let opener = null;
/** @type {Element | null} What had the focus, which is not the opener if a shortcut opened it. */
let cameFrom = null;
let seenWith = "";
let openedAt = new DOMRect(); // kept, since the board's card is put away when its menu opens

/**
 * @param {HTMLElement} anchor
 * @param {string} title
 * @param {Child[]} children
 */
export function open(anchor, title, ...children) {
  if (anchor === opener) return void close();
  opener?.removeAttribute("aria-expanded");
  if (!popup.contains(anchor) || !opener) {
    opener = anchor;
    openedAt = anchor.getBoundingClientRect();
  }
  if (opener.matches("button")) opener.setAttribute("aria-expanded", "true");
  if (!popup.contains(document.activeElement)) cameFrom = document.activeElement;
  const heading = html("h3", { id: "popup-title", "aria-level": 2 }, title);
  const closer = control({ class: "close", "aria-label": say("Close") }, close, "×");
  fill(popup, html("div", { class: "top" }, heading, closer), ...children);
  popup.hidden = false;
  document.dispatchEvent(new Event("menu"));
  place(opener);
  popup.scrollTop = 0;
  const [, first] = popup.querySelectorAll("button");
  (first ?? popup).focus({ preventScroll: true });
}

/** @param {HTMLElement} anchor */
function place(anchor) {
  const box = openedAt;
  const [log, board] = ["journal", "board"].map((id) => byId(id).getBoundingClientRect());
  const { style } = popup;
  if (anchor.closest("#prompt") && log.width && log.left >= board.right - 1) {
    style.width = style.minWidth = `${log.width - 2 * GAP}px`;
    style.maxHeight = `${log.height - 2 * GAP}px`;
    style.left = `${log.left + GAP}px`;
    style.top = `${log.bottom - GAP - popup.offsetHeight}px`;
    return;
  }
  const [above, below] = [box.top - 2 * GAP, innerHeight - box.bottom - 2 * GAP];
  style.width = style.minWidth = "";
  style.maxHeight = `${Math.max(above, below)}px`;
  const { offsetWidth: width, offsetHeight: height } = popup;
  style.left = `${clamp(box.left, GAP, innerWidth - width - GAP)}px`;
  style.top = `${height <= below ? box.bottom + GAP : box.top - height - GAP}px`;
}

/** False if it was not open. */
export function close() {
  if (!opener) return false;
  if (popup.contains(document.activeElement)) {
    if (isByKeyboard() && cameFrom instanceof HTMLElement && cameFrom.offsetWidth) cameFrom.focus();
    else goToPlay();
  }
  opener.removeAttribute("aria-expanded");
  [popup.hidden, opener] = [true, null];
  fill(popup);
  return true;
}

popup.addEventListener("keydown", (event) => {
  const { key, shiftKey } = event;
  if (!["ArrowDown", "ArrowUp", "Tab"].includes(key)) return;
  cycle(popup, key === "ArrowUp" || (key === "Tab" && shiftKey) ? -1 : 1);
  event.preventDefault();
});

// A press outside closes it, and on the board does nothing more.
document.addEventListener(
  "click",
  (event) => {
    const path = event.composedPath();
    if (!opener || path.includes(popup) || path.includes(opener)) return;
    close();
    if (path.includes(byId("board"))) event.stopPropagation();
  },
  { capture: true },
);

// Its buttons belong to one prompt. While the bot plays it has none of those, and stays open.
watch(() => {
  const now = session.phase === "ready" ? String(session.update?.revision) : session.phase;
  if (now !== seenWith) close();
  seenWith = now;
});
