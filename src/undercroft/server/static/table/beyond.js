// Pointers at the rim of the view to the enemies that stand beyond it.

import { foes } from "../board/board.js";
import * as camera from "../board/camera.js";
import { gridless } from "../board/grain.js";
import { byId, fill, html } from "../shared/dom.js";
import { sayCount } from "../shared/words.js";
import { watch } from "./session.js";

/** @import {Point} from "../shared/wire.js" */
/** @typedef {{x: number, y: number, angle: number, points: Point[]}} Bearing */

const INSET = 26; // pixels from the rim
const APART = 48; // any nearer, and two pointers become one

const [board, holder] = [byId("board"), byId("beyond")];
/** @type {Bearing[]} */
let shown = [];

/** @returns {Bearing[]} in pixels from the middle of the view */
function bearings() {
  const { left, top, width, height } = board.getBoundingClientRect();
  const [across, down] = [width / 2, height / 2];
  const zoom = byId("zoom").getBoundingClientRect();
  /** @type {Bearing[]} */
  const found = [];
  for (const point of foes()) {
    const [px, py] = camera.toScreen(point);
    const [dx, dy] = [px - left - across, py - top - down];
    if (Math.abs(dx) <= across && Math.abs(dy) <= down) continue;
    const share = Math.min((across - INSET) / Math.abs(dx), (down - INSET) / Math.abs(dy));
    let [x, y] = [dx * share, dy * share];
    const [clearX, clearY] = [zoom.left - left - across - INSET, zoom.top - top - down - INSET];
    if (zoom.width && x > clearX && y > clearY) x = clearX;
    const near = found.find((each) => Math.hypot(each.x - x, each.y - y) < APART);
    if (near) near.points.push(point);
    else found.push({ x, y, angle: Math.atan2(dy, dx), points: [point] });
  }
  return found;
}

/** @param {number} n Its place in `shown`. The keyboard has its own way to each enemy. */
function pointer(n) {
  const button = html("button", { tabindex: -1 });
  button.addEventListener("click", () => camera.show(...shown[n].points.toReversed()));
  return button;
}

function draw() {
  shown = gridless ? [] : bearings(); // a battlefield always has enemies all round
  if (shown.length !== holder.children.length) fill(holder, ...shown.map((_, n) => pointer(n)));
  holder.querySelectorAll("button").forEach((button, n) => {
    const { x, y, angle, points } = shown[n];
    const label = sayCount(
      "Show {count} enemy out of view",
      "Show {count} enemies out of view",
      points.length,
    );
    button.textContent = String(points.length);
    button.ariaLabel = button.dataset.tip = label;
    button.style.translate = `${x}px ${y}px`;
    button.style.setProperty("--angle", `${angle}rad`);
  });
}

board.addEventListener("moved", draw);
watch(draw);
