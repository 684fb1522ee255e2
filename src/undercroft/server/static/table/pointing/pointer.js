// Tells hovers, clicks and taps from drags and pinches. Only the drag of a figure gives an order.

import * as camera from "../../board/camera.js";
import { hurry } from "../../board/pace.js";
import { fingers, grasp, pull } from "../../board/steering.js";
import { byId, doubleClicks } from "../../shared/dom.js";
import { session, watch } from "../session.js";
import * as aim from "./aim.js";
import * as drag from "./drag.js";
import * as pick from "./pick.js";

const SLOP = { mouse: 5, touch: 10 }; // pixels that a press may wander before it is a drag

const board = byId("board");

/** @type {{x: number, y: number} | null} */
let mouse = null;
let press = { x: 0, y: 0, touch: false, dragged: false, early: false };
/** @type {import("../../shared/wire.js").Point | null} What this press would drag, in place of the map. */
let handle = null;
const isDoubled = doubleClicks();

function hover() {
  if (!mouse || fingers.size) return;
  aim.hover(camera.toBoard(mouse.x, mouse.y));
  board.classList.toggle("grabbable", !session.tool && !!drag.handleAt(mouse.x, mouse.y, false));
}

board.addEventListener("pointerdown", (event) => {
  if (event.button > 1) return;
  if (drag.isUnderWay()) return drag.waypoint();
  const { clientX: x, clientY: y } = event;
  grasp(event);
  const [touch, early] = [event.pointerType !== "mouse", session.phase !== "ready"];
  press = { x, y, touch, early, dragged: fingers.size > 1 };
  handle = press.dragged || event.button || pick.isPicking() ? null : drag.handleAt(x, y, touch);
});

board.addEventListener("pointermove", (event) => {
  const { clientX: x, clientY: y } = event;
  mouse = event.pointerType === "mouse" ? { x, y } : null;
  if (!fingers.has(event.pointerId)) return hover();
  const wasDragged = press.dragged;
  press.dragged ||= Math.hypot(x - press.x, y - press.y) > SLOP[press.touch ? "touch" : "mouse"];
  if (!press.dragged) return;
  board.classList.add("dragging");
  if (handle) {
    if (!wasDragged) drag.begin(handle);
    return drag.move(camera.toBoard(x, y));
  }
  pull(event);
});

for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  board.addEventListener(type, (event) => {
    if (!fingers.delete(event.pointerId)) return;
    board.classList.remove("dragging");
    if (type === "pointerup") drag.end(event);
    else drag.cancel();
  });
}

board.addEventListener("pointerleave", (event) => {
  mouse = null;
  if (event.pointerType === "mouse") aim.leave();
});

board.addEventListener("click", (event) => {
  const doubled = isDoubled(event) && !press.touch;
  if (press.dragged || doubled) return;
  const at = camera.toBoard(press.x, press.y);
  if (pick.give(at)) return;
  if (session.phase === "busy") hurry(true);
  else if (press.early) return; // it was meant to skip, and the turn came first
  // From far off, a figure that waits to be chosen is smaller than a finger.
  else if (press.touch) aim.tap(!camera.focus && handle ? handle : at);
  else if (event.ctrlKey || event.altKey || event.metaKey) aim.waypoint(at);
  else aim.choose(at, event.shiftKey ? 1 : 0);
});

board.addEventListener("contextmenu", (event) => {
  event.preventDefault();
  if (press.touch && handle) return; // a finger may rest on a figure before it drags
  if (drag.isUnderWay()) drag.waypoint();
  else if (!press.dragged || !fingers.size) aim.offer(camera.toBoard(event.clientX, event.clientY));
});

// What lies under a resting mouse changes when the camera moves, and when the game does.
board.addEventListener("moved", hover);
watch(hover);
document.addEventListener("keydown", (event) => {
  if (["Control", "Alt", "Meta"].includes(event.key) && !event.repeat) drag.waypoint();
  if (event.key.startsWith("Arrow") || "[]".includes(event.key)) mouse = null;
});
