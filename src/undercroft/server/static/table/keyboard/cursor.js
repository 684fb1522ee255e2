// The keyboard's cursor on the board.

import * as board from "../../board/board.js";
import * as camera from "../../board/camera.js";
import { gridless, middle } from "../../board/grain.js";
import { byId } from "../../shared/dom.js";
import * as aim from "../pointing/aim.js";
import * as popup from "../popup.js";
import { session, watch } from "../session.js";
import { litGround, stops } from "./bearings.js";
import { isByKeyboard } from "./focus.js";

/** @import {Point} from "../../shared/wire.js" */

const [STEP, FINE_STEP] = [0.5, 0.1]; // on a board with no squares

/** @type {Point | null} */
export let at = null;

/** @param {Point | null} point */
export function put(point) {
  at = point;
  board.outline("cursor", point ? [point] : []);
  if (!point) return;
  popup.close();
  byId("board").focus();
  camera.show(point);
  aim.unpin();
  aim.hover(point);
}

/**
 * @param {Point} way
 * @param {boolean} fine
 */
export function step([dx, dy], fine) {
  const from = at ?? litGround()[0] ?? camera.focus ?? camera.centre();
  const length = fine ? FINE_STEP : gridless ? STEP : 1;
  // From a door, which stands between two squares, the first step is onto either of them.
  const [x, y] = gridless ? from : [from[0] - dx / 4, from[1] - dy / 4];
  put(middle([x + dx * length, y + dy * length]));
}

/** @param {1 | -1} way */
export function jump(way) {
  const targets = new Map(aim.targets().map((point) => [String(point), point]));
  const points = targets.size ? [...targets.values()] : stops();
  const now = points.findIndex((point) => String(point) === String(at));
  put(points.at((now < 0 && way < 0 ? -1 : now + way) % points.length) ?? null);
}

/** @type {typeof session.tool} */
let tool = null;

byId("board").addEventListener("pointerdown", () => put(null));
watch(() => {
  const pickedUp = session.tool !== null && session.tool !== tool;
  tool = session.tool;
  if (session.phase !== "ready") put(null);
  if (!pickedUp || !isByKeyboard()) return;
  // It starts on the first target, once the other watchers have put the last preview away.
  queueMicrotask(() => {
    byId("board").focus();
    if (!aim.targets().length) return;
    at = null;
    jump(1);
  });
});
