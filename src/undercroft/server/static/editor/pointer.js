// Mouse, pen and fingers on the map. One finger works or pans, and two always pan and zoom.

import * as camera from "../board/camera.js";
import { distance } from "../board/grain.js";
import { fingers, grasp, pull } from "../board/steering.js";
import { byId } from "../shared/dom.js";
import { send, view } from "./draft.js";
import * as hand from "./hand.js";
import { grasped, sketch } from "./map.js";

/** @import {Point} from "../shared/wire.js" */
/** @import {Handle} from "./wire.js" */
/** @typedef {{from: Point, points: Point[], handle?: Handle, kind: "tap" | "drag" | "pan"}} Press */

const SLIP = 7; // pixels that a tap may wander
const [GRAIN, MOST_POINTS] = [0.25, 1500];

const board = byId("board");
/** @type {Press | undefined} */
let press;
let hovered = "";

/** @param {MouseEvent} event */
function pointOf(event) {
  return camera.toBoard(event.clientX, event.clientY);
}

/** @param {Point} at */
function movable(at) {
  return hand.mayMove() ? grasped(at, Boolean(hand.tool())) : undefined;
}

/** @param {Press} drag */
function editOf({ handle, points }) {
  const [start, end] = [points[0], points[points.length - 1]];
  if (handle) return { do: "move", path: handle.path, start, end };
  return hand.using(hand.tool()?.drag === "box" ? [start, end] : points);
}

board.addEventListener("pointerdown", (event) => {
  if (!view) return;
  grasp(event);
  const [from, at] = [/** @type {Point} */ ([event.clientX, event.clientY]), pointOf(event)];
  const handle = movable(at);
  press = { from, points: [at], handle, kind: fingers.size > 1 || event.button ? "pan" : "tap" };
  if (press.kind === "pan") sketch(undefined);
});

board.addEventListener("pointermove", (event) => {
  const [at, { pointerId, clientX: x, clientY: y }] = [pointOf(event), event];
  if (!fingers.has(pointerId) || !press) return hover(at);
  if (press.kind === "tap") {
    if (distance(press.from, [x, y]) < SLIP) return;
    press.kind = press.handle || hand.tool()?.drag ? "drag" : "pan";
  }
  if (press.kind === "pan") return pull(event);
  fingers.set(pointerId, { x, y }); // a second finger may yet make it a pinch
  if (distance(at, press.points[press.points.length - 1]) < GRAIN) return;
  press.points[Math.min(press.points.length, MOST_POINTS)] = at;
  sketch(editOf(press));
});

/** @param {Point} at */
function hover(at) {
  const cell = String(at.map((length) => Math.floor(length * 3)));
  if (!view || cell === hovered) return;
  hovered = cell;
  board.classList.toggle("grabbable", Boolean(movable(at)));
  sketch(hand.using([at]));
}

board.addEventListener("pointerup", (event) => {
  fingers.delete(event.pointerId);
  if (!press || fingers.size) return;
  const { kind, handle, points } = press;
  if (kind === "drag") points.push(pointOf(event));
  const path = handle?.kind === "grip" ? handle.owner : handle?.path;
  if (kind === "drag" && handle) send({ edit: editOf(press), look: { path } });
  else if (kind !== "pan") hand.use(points);
  press = undefined;
});

board.addEventListener("pointercancel", (event) => {
  fingers.delete(event.pointerId);
  press = undefined;
  sketch(undefined);
});
board.addEventListener("pointerleave", () => sketch(undefined));
// Or a quick stroke counts as a fling, which swallows the next tap.
board.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
board.addEventListener("contextmenu", (event) => event.preventDefault());
