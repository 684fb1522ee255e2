// Dragging a figure to move it, and dragging out a tool that spans two points.

import * as board from "../../board/board.js";
import * as camera from "../../board/camera.js";
import { distance, gridless, rounded } from "../../board/grain.js";
import { byId } from "../../shared/dom.js";
import { company } from "../company.js";
import { session, watch } from "../session.js";
import * as aim from "./aim.js";

/** @import {Point} from "../../shared/wire.js" */

const FINGER = 10; // pixels beside a figure that still take hold of it
const PUT_BACK = 0.25; // dropped this near where it stood, it has not moved

/** @type {{from: Point, to: Point} | null} */
let held = null;

export function isUnderWay() {
  return held !== null;
}

/**
 * @param {number} x
 * @param {number} y in the window's pixels
 * @param {boolean} touch
 * @returns {Point | null} what a drag from there would take hold of; null if it would pan
 */
export function handleAt(x, y, touch) {
  if (session.phase !== "ready") return null;
  if (session.tool) return session.tool.spans ? rounded(camera.toBoard(x, y)) : null;
  const isMyTurn = Boolean(session.update?.prompt.buttons.some(({ command }) => command));
  const [nearest] = board
    .draggables(company.miniatures && !gridless && isMyTurn)
    .map(({ at, radius }) => ({ at, gap: distance(camera.toScreen(at), [x, y]) - radius }))
    .sort((a, b) => a.gap - b.gap);
  return nearest && nearest.gap <= (touch ? FINGER : 1) ? nearest.at : null;
}

/** @param {Point} from */
export function begin(from) {
  held = { from, to: from };
  aim.hold(from);
}

/** @param {Point} to */
export function move(to) {
  if (!held) return;
  held.to = to;
  aim.hover(to);
}

export function waypoint() {
  if (!held || session.tool) return;
  aim.waypoint(held.to);
  aim.hover(held.to);
}

/** False if nothing was held. */
export function cancel() {
  if (!held) return false;
  held = null;
  aim.hold(null);
  return true;
}

/** @param {PointerEvent} release */
export function end({ shiftKey, pointerType }) {
  if (!held) return;
  const { from, to } = held;
  const [[x, y], room] = [camera.toScreen(to), byId("board").getBoundingClientRect()];
  const inside = x >= room.left && x <= room.right && y >= room.top && y <= room.bottom;
  if (!inside || distance(from, to) < PUT_BACK) return void cancel();
  held = null;
  aim.drop(to, shiftKey ? 1 : 0, pointerType !== "mouse");
}

watch(cancel);
