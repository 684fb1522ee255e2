// What each key does at the table.

import * as camera from "../../board/camera.js";
import { gridless } from "../../board/grain.js";
import { hurry } from "../../board/pace.js";
import { ARROWS, zooming } from "../../board/steering.js";
import { byId } from "../../shared/dom.js";
import { speak } from "../../shared/herald.js";
import { toggleDrawer } from "../drawers.js";
import { askHint, openHelp } from "../menu.js";
import * as aim from "../pointing/aim.js";
import * as drag from "../pointing/drag.js";
import * as popup from "../popup.js";
import { rewind } from "../rewind.js";
import { session } from "../session.js";
import * as tale from "../tale.js";
import { survey } from "./bearings.js";
import * as cursor from "./cursor.js";
import { cycle, goToPlay } from "./focus.js";
import { repeat } from "./narrator.js";

const PAN_STEP = 80;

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
  if (drag.cancel() || popup.close() || aim.back()) return;
  if (!toggleDrawer("") && !pressShortcut("Escape")) {
    tale.dismiss();
    cursor.put(null);
    aim.leave();
  }
  goToPlay();
}

/** To the log, which on a narrow screen is a drawer; or from there, back to the play. */
function visitLog() {
  const journal = byId("journal");
  const isThere = journal.contains(document.activeElement);
  toggleDrawer(isThere || journal.offsetWidth ? "" : "log");
  if (isThere) goToPlay();
  else journal.focus();
}

/** @type {Record<string, () => void>} */
const OWN = {
  Escape: escape,
  ...zooming(camera.fit),
  "[": () => cursor.jump(-1),
  "]": () => cursor.jump(1),
  ".": () => cursor.at && aim.offer(cursor.at),
  ",": () => (speak(survey()), repeat()),
  "?": openHelp,
  h: askHint,
  l: visitLog,
};

/** @param {KeyboardEvent} event False leaves it to the browser. */
function handle(event) {
  const { key, target } = event;
  if (!(target instanceof Element) || target.closest("input, select, textarea")) return false;
  if (document.querySelector("dialog[open]")) return false; // even if it has lost the focus
  const onControl = target.closest("button, a") !== null;
  if (key === "Enter") {
    if (onControl || event.repeat) return false;
    if (session.phase === "busy" && session.update?.busy) hurry(true);
    else if (!cursor.at) return false;
    else if (event.ctrlKey || event.metaKey) aim.waypoint(cursor.at);
    else aim.choose(cursor.at, event.shiftKey ? 1 : 0);
    return true;
  }
  if ((event.ctrlKey || event.metaKey) && !event.altKey && /^[zy]$/i.test(key)) {
    rewind(event.shiftKey || key.toLowerCase() === "y" ? "redo" : "undo");
    return true;
  }
  const fine = gridless && event.altKey && key in ARROWS;
  if ((event.ctrlKey || event.metaKey || event.altKey) && !"[]".includes(key) && !fine) return false;
  if (key in ARROWS) {
    if (target.closest("aside, #own, #popup, #tale, #open-note")) return false;
    const [dx, dy] = ARROWS[key];
    if (!byId("cover").hidden) cycle(byId("cover"), dx + dy > 0 ? 1 : -1, "button");
    else if (event.shiftKey) camera.pan(-dx * PAN_STEP, -dy * PAN_STEP);
    else cursor.step([dx, dy], fine);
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
