// Panning and zooming by hand, as the table, the replay and the editor all do it.

import { byId } from "../shared/dom.js";
import * as camera from "./camera.js";

/** @import {Point} from "../shared/wire.js" */

const ZOOM_STEP = 1.25;

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Map<number, {x: number, y: number}>} The pointers that are down on the board, by id. */
export const fingers = new Map();

/** @param {PointerEvent} event The board keeps that pointer until it is lifted. */
export function grasp({ pointerId, isPrimary, clientX: x, clientY: y }) {
  if (isPrimary) fingers.clear();
  fingers.set(pointerId, { x, y });
  byId("board").setPointerCapture(pointerId);
}

/** The middle of the fingers, and how far they are spread. */
function grip() {
  const [a, b = a] = fingers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
}

/** @param {PointerEvent} event The map follows one finger, and stretches between two. */
export function pull({ pointerId, clientX: x, clientY: y }) {
  const before = grip();
  fingers.set(pointerId, { x, y });
  const after = grip();
  camera.pan(after.x - before.x, after.y - before.y);
  if (before.spread) camera.zoom(after.spread / before.spread, camera.toBoard(after.x, after.y));
}

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  // A touchpad's pinch comes as a wheel with Ctrl, in far smaller steps.
  const rate = event.ctrlKey && Math.abs(pixels) < 50 ? 0.01 : 0.0015;
  camera.zoom(Math.exp(-pixels * rate), camera.toBoard(event.clientX, event.clientY));
}

/**
 * Make the wheel and the zoom buttons work.
 * @param {() => void} fit
 * @returns {Record<string, () => void>} the same by key, for the page to put among its own
 */
export function zooming(fit) {
  const [nearer, further] = [() => camera.zoom(ZOOM_STEP), () => camera.zoom(1 / ZOOM_STEP)];
  byId("board").addEventListener("wheel", wheel, { passive: false });
  byId("zoom-in").addEventListener("click", nearer);
  byId("zoom-out").addEventListener("click", further);
  byId("zoom-fit").addEventListener("click", fit);
  return { "+": nearer, "=": nearer, "-": further, 0: fit };
}
