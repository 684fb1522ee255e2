// The keyboard: a cursor on the board, and each button's shortcut.

import * as aim from "./aim.js";
import * as board from "./board.js";
import * as camera from "./camera.js";
import { byId } from "./dom.js";
import * as drag from "./drag.js";
import { gridless, middle } from "./grain.js";
import { askHint, openHelp, toggleDrawer, ZOOM_STEP } from "./menu.js";
import * as popup from "./popup.js";
import { rewind } from "./rewind.js";
import { session, watch } from "./session.js";
import * as tale from "./tale.js";

/** @import {Point} from "./wire.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_STEP = 80;
const [STEP, FINE_STEP] = [0.5, 0.1]; // of the cursor, on a board with no squares

/** @type {Point | null} */
let cursor = null;

/** @param {Point | null} point */
function putCursor(point) {
  cursor = point;
  board.outline("cursor", point ? [point] : []);
  if (!point) return;
  byId("board").focus();
  camera.show(point);
  aim.unpin();
  aim.hover(point);
}

/** @param {number} step */
function jump(step) {
  const points = aim.targets().length ? aim.targets() : board.landmarks();
  const at = points.findIndex((point) => String(point) === String(cursor));
  putCursor(points.at((at < 0 && step < 0 ? -1 : at + step) % points.length) ?? null);
}

/** @param {string} key False if no button has it. */
function pressShortcut(key) {
  const scope = byId("popup").hidden ? ["#choices", "#cover:not([hidden])"] : ["#popup"];
  const buttons = document.querySelectorAll(`:is(${scope}) [aria-keyshortcuts]`);
  const found = [...buttons].find(
    (each) => each.getAttribute("aria-keyshortcuts")?.toLowerCase() === key.toLowerCase(),
  );
  if (found instanceof HTMLElement) found.click();
  return Boolean(found);
}

function escape() {
  if (drag.cancel()) return;
  if (popup.close() || aim.back() || toggleDrawer("") || pressShortcut("Escape")) return;
  tale.dismiss();
  putCursor(null);
  aim.leave();
}

/** @type {Record<string, () => void>} */
const OWN = {
  Escape: escape,
  "+": () => camera.zoom(ZOOM_STEP),
  "=": () => camera.zoom(ZOOM_STEP),
  "-": () => camera.zoom(1 / ZOOM_STEP),
  0: camera.fit,
  "[": () => jump(-1),
  "]": () => jump(1),
  ".": () => cursor && aim.offer(cursor),
  "?": openHelp,
  h: askHint,
  l: () => toggleDrawer("log"),
};

/** @param {KeyboardEvent} event False leaves it to the browser. */
function handle(event) {
  const { key, target } = event;
  if (!(target instanceof Element) || target.closest("input, select")) return false;
  if (document.querySelector("dialog[open]")) return false; // even if it has lost the focus
  const onControl = target.closest("button, a") !== null;
  if (key === "Enter") {
    if (onControl || !cursor || event.repeat) return false;
    if (event.ctrlKey || event.metaKey) aim.waypoint(cursor);
    else aim.choose(cursor, event.shiftKey ? 1 : 0);
    return true;
  }
  if ((event.ctrlKey || event.metaKey) && !event.altKey && /^[zy]$/i.test(key)) {
    rewind(event.shiftKey || key.toLowerCase() === "y" ? "redo" : "undo");
    return true;
  }
  const fine = gridless && event.altKey && key in ARROWS;
  if ((event.ctrlKey || event.metaKey || event.altKey) && !"[]".includes(key) && !fine) return false;
  if (key in ARROWS) {
    if (target.closest("aside, #own, #popup, #tale") || !byId("cover").hidden) return false;
    const [[dx, dy], [x, y]] = [ARROWS[key], middle(cursor ?? camera.focus ?? camera.centre())];
    const step = fine ? FINE_STEP : gridless ? STEP : 1;
    if (event.shiftKey) camera.pan(-dx * PAN_STEP, -dy * PAN_STEP);
    else putCursor([x + dx * step, y + dy * step]);
    return true;
  }
  if (key === " ") return !onControl && (event.repeat || pressShortcut("Space"));
  if (key !== "Escape" && !event.repeat && pressShortcut(key)) return true;
  const act = OWN[key] ?? OWN[key.toLowerCase()];
  act?.();
  return Boolean(act);
}

document.addEventListener("keydown", (event) => {
  if (handle(event)) event.preventDefault();
});

// After a press by mouse, Space must be the shortcut again, and not a second press of that button.
document.addEventListener("click", ({ detail }) => {
  const pressed = document.activeElement?.closest("button, a");
  if (detail && pressed && !pressed.closest("dialog, #popup")) byId("board").focus();
});
byId("board").addEventListener("pointerdown", () => putCursor(null));
watch(() => {
  if (session.phase !== "ready") putCursor(null);
});
