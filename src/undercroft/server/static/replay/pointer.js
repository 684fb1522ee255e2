// Panning and zooming a replay's board, where no press gives an order.

import * as camera from "../board/camera.js";
import { byId } from "../shared/dom.js";

const STEP = 1.25;

const board = byId("board");
/** @type {Map<number, {x: number, y: number}>} */
const down = new Map();

/** @type {Record<string, () => void>} */
export const VIEW_KEYS = {
  "+": () => camera.zoom(STEP),
  "=": () => camera.zoom(STEP),
  "-": () => camera.zoom(1 / STEP),
  0: camera.fit,
};

function grip() {
  const [a, b = a] = down.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
}

board.addEventListener("pointerdown", ({ pointerId, clientX: x, clientY: y, button }) => {
  if (button > 1) return;
  down.set(pointerId, { x, y });
  board.setPointerCapture(pointerId);
});

board.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
  if (!down.has(pointerId)) return;
  const before = grip();
  down.set(pointerId, { x, y });
  const after = grip();
  camera.pan(after.x - before.x, after.y - before.y);
  if (before.spread) camera.zoom(after.spread / before.spread, camera.toBoard(after.x, after.y));
});

board.addEventListener("lostpointercapture", ({ pointerId }) => down.delete(pointerId));

board.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    camera.zoom(Math.exp(-pixels * 0.0015), camera.toBoard(event.clientX, event.clientY));
  },
  { passive: false },
);

byId("zoom-in").addEventListener("click", VIEW_KEYS["+"]);
byId("zoom-out").addEventListener("click", VIEW_KEYS["-"]);
byId("zoom-fit").addEventListener("click", VIEW_KEYS[0]);
