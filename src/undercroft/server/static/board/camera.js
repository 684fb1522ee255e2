// Which part of the board is in sight. It frames the map by itself until the player takes over.

import { byId, clamp } from "../shared/dom.js";
import { foes, UNIT } from "./board.js";
import { gridless } from "./grain.js";
import { motion } from "./pace.js";

/** @import {Box, Point} from "../shared/wire.js" */
/** @typedef {{x: number, y: number, scale: number}} Shot Its middle, and pixels to a square. */

const [FURTHEST, NEAREST] = [10, 160];
const LARGEST_FIT = 76;
const COARSE = matchMedia("(pointer: coarse)").matches;
const SHARPEN_AFTER = 120;
const MARGIN = 1.6; // squares round what is framed
const ELBOW_ROOM = 4; // squares round whoever is followed
const INNER = 0.36; // of the view, each way from its middle: where an enemy counts as in sight

const board = byId("board");
const layers = [...board.querySelectorAll("svg")];

/** @type {Shot} */
let shot = { x: 0, y: 0, scale: LARGEST_FIT };
let goal = shot;
/** @type {Box | null} */
let bounds = null;
/** @type {Point | null} */
export let focus = null;
/** @type {Point[]} All of these must be in sight, however small that makes them. */
let framing = [];
let automatic = true;
let surveying = false;
let wholly = false; // the player asked for all of the map, however it grows
let [painted, sharpening, gliding] = [0, 0, 0];
let { left, top, width, height } = board.getBoundingClientRect();

function isTelevision() {
  return document.body.dataset.role === "watcher";
}

/** A large board must still fit, however small that makes its squares. */
function furthest() {
  const [, , across, down] = bounds ?? [0, 0, 1, 1];
  return Math.min(FURTHEST, width / (across + 2 * rim()), height / (down + 2 * rim())) || FURTHEST;
}

/** With no squares to hit, it matters more to see far. */
function smallestFit() {
  if (surveying || wholly) return furthest();
  if (isTelevision()) return innerHeight / (gridless ? 50 : 16);
  return gridless ? (COARSE ? 22 : 16) : COARSE ? 40 : 44; // faces can be told apart
}

/** The room left round the map, in squares. */
function rim() {
  return gridless ? 0 : 0.7;
}

/** @returns {Point} */
export function centre() {
  return [shot.x, shot.y];
}

/** Paint the layers at the present scale. This is slow, so it waits until the view rests. */
function sharpen() {
  painted = shot.scale;
  for (const layer of layers) {
    const side = (layer.width.baseVal.value * UNIT) / painted;
    layer.setAttribute("viewBox", `0 0 ${side} ${side}`);
  }
  slide();
  board.classList.remove("sliding");
}

/** Move and stretch what is already painted. */
function slide() {
  const [x, y] = [width / 2 - shot.x * shot.scale, height / 2 - shot.y * shot.scale];
  const slid = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
  for (const layer of layers) layer.style.transform = `${slid} scale(${shot.scale / painted})`;
}

/** @param {Shot} next */
function draw(next) {
  shot = next;
  if (!painted) sharpen();
  board.classList.add("sliding");
  slide();
  clearTimeout(sharpening);
  sharpening = setTimeout(sharpen, SHARPEN_AFTER);
  board.dispatchEvent(new Event("moved"));
}

/** @param {Shot} next */
function go(next, ms = 0) {
  if (ms && next.x === goal.x && next.y === goal.y && next.scale === goal.scale) return;
  cancelAnimationFrame(gliding);
  goal = next;
  const [from, began, duration] = [shot, performance.now(), motion(ms)];
  const step = () => {
    const left = duration ? (1 - Math.min((performance.now() - began) / duration, 1)) ** 3 : 0;
    /** @param {keyof Shot} part */
    const mix = (part) => next[part] + (from[part] - next[part]) * left;
    draw({ x: mix("x"), y: mix("y"), scale: mix("scale") });
    if (left) gliding = requestAnimationFrame(step);
  };
  step();
}

/**
 * The middle of one axis: that of the map if all of it fits, and otherwise no void is shown.
 * @param {number} middle
 * @param {number} start
 * @param {number} length
 * @param {number} span
 */
function framed(middle, start, length, span) {
  const slack = Math.max((length + 2 * rim() - span) / 2, 0);
  return clamp(middle, start + length / 2 - slack, start + length / 2 + slack);
}

/**
 * @param {Shot} from
 * @param {number} smallest
 * @returns {Shot}
 */
function fitted(from, smallest) {
  if (!bounds) return from;
  const [west, north, across, down] = bounds;
  const whole = Math.min(width / (across + 2 * rim()), height / (down + 2 * rim()));
  const scale = clamp(whole, smallest, isTelevision() ? innerHeight / 9 : LARGEST_FIT);
  const x = framed(from.x, west, across, width / scale);
  return { x, y: framed(from.y, north, down, height / scale), scale };
}

/**
 * @param {Point[]} points
 * @returns {Shot} the nearest to the usual one that shows them all
 */
function enclosing(points) {
  const usual = fitted(goal, smallestFit());
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [west, east] = [Math.min(...xs) - MARGIN, Math.max(...xs) + MARGIN];
  const [north, south] = [Math.min(...ys) - MARGIN, Math.max(...ys) + MARGIN];
  const scale = Math.min(usual.scale, width / (east - west), height / (south - north));
  const [dx, dy] = [width / scale / 2, height / scale / 2];
  const x = clamp(usual.x, east - dx, west + dx);
  return { x, y: clamp(usual.y, south - dy, north + dy), scale };
}

/**
 * @param {Point[]} points to bring into sight, by the least move; the last matters most
 * @param {number} ms
 */
function settle(points, ms) {
  if (framing.length) return go(enclosing(framing), ms);
  let { x, y, scale } = automatic ? fitted(goal, smallestFit()) : goal;
  const room = automatic ? ELBOW_ROOM : 1.5;
  const [dx, dy] = [width, height].map((size) => Math.max(size / scale / 2 - room, 0));
  for (const [px, py] of points) [x, y] = [clamp(x, px - dx, px + dx), clamp(y, py - dy, py + dy)];
  go(automatic ? fitted(withFoes({ x, y, scale }), smallestFit()) : { x, y, scale }, ms);
}

/**
 * @param {Shot} from
 * @returns {Shot} moved to take in the enemies that fit beside whoever is followed
 */
function withFoes({ x, y, scale }) {
  if (!focus || gridless) return { x, y, scale };
  const [fx, fy] = focus;
  const [dx, dy] = [width, height].map((size) => (size / scale) * INNER);
  const gap = (/** @type {Point} */ [px, py]) => Math.hypot(px - fx, py - fy);
  const isInSight = Math.abs(fx - x) * scale <= width / 2 && Math.abs(fy - y) * scale <= height / 2;
  const near = foes().filter(
    ([px, py]) => Math.abs(px - fx) <= 2 * dx && Math.abs(py - fy) <= 2 * dy,
  );
  for (const [px, py] of isInSight ? near.sort((a, b) => gap(b) - gap(a)) : []) {
    [x, y] = [clamp(x, px - dx, px + dx), clamp(y, py - dy, py + dy)];
  }
  return { x, y, scale };
}

/**
 * @param {Box} box
 * @param {Point | null} point
 */
export function follow(box, point) {
  const [first, moved] = [!bounds, String(point) !== String(focus)];
  [bounds, focus] = [box, point];
  surveying &&= !point;
  const [x, y] = point ?? [box[0] + box[2] / 2, box[1] + box[3] / 2];
  if (first) goal = { ...goal, x, y };
  settle(point && moved ? [point] : [], first ? 0 : 450);
}

/** With nobody to follow, a player who must choose is shown all of a board that has no squares. */
export function survey() {
  if (!gridless || focus) return;
  surveying = true;
  settle([], 450);
}

/** @param {Box} box Keep all of it in sight, however small that makes it. */
export function overview(box) {
  [automatic, surveying] = [true, true];
  follow(box, null);
}

/** The next map is another, so it is framed afresh and without a glide. */
export function cut() {
  [bounds, focus, automatic, wholly] = [null, null, true, false];
}

/** @param {Point[]} points */
export function show(...points) {
  settle(points, 450);
}

/** @param {Point[]} points to keep in sight until the next call; with none, back to the play */
export function frame(points) {
  framing = points;
  automatic ||= points.length > 0;
  settle(focus ? [focus] : [], 450);
}

/** Show the whole map, and frame it automatically again. If it is in sight, go back to the play. */
export function fit() {
  const { scale } = fitted(goal, furthest());
  [automatic, wholly] = [true, false];
  wholly = scale < smallestFit() && scale !== goal.scale;
  settle(focus ? [focus] : [], 300);
}

/**
 * @param {number} dx
 * @param {number} dy in pixels
 */
export function pan(dx, dy) {
  const [west, north, across, down] = bounds ?? [0, 0, 0, 0];
  const x = clamp(shot.x - dx / shot.scale, west - 1, west + across + 1);
  automatic = false;
  go({ ...shot, x, y: clamp(shot.y - dy / shot.scale, north - 1, north + down + 1) });
}

/**
 * @param {number} factor
 * @param {Point} about the point of the board that stays where it is
 */
export function zoom(factor, [x, y] = [shot.x, shot.y]) {
  const scale = clamp(shot.scale * factor, furthest(), NEAREST);
  const kept = shot.scale / scale;
  automatic = false;
  go({ x: x + (shot.x - x) * kept, y: y + (shot.y - y) * kept, scale });
}

/**
 * @param {number} clientX
 * @param {number} clientY
 * @returns {Point}
 */
export function toBoard(clientX, clientY) {
  const [x, y] = [clientX - left - width / 2, clientY - top - height / 2];
  return [shot.x + x / shot.scale, shot.y + y / shot.scale];
}

/**
 * @param {Point} point
 * @returns {Point} in the window's pixels
 */
export function toScreen([x, y]) {
  const { scale } = shot;
  return [left + width / 2 + (x - shot.x) * scale, top + height / 2 + (y - shot.y) * scale];
}

// When a panel comes or goes, the map first stays where it was on the screen, and then glides.
new ResizeObserver(() => {
  const box = board.getBoundingClientRect();
  if (!box.width || !box.height) return;
  const [x, y] = toBoard(box.left + box.width / 2, box.top + box.height / 2);
  ({ left, top, width, height } = box);
  go({ x, y, scale: shot.scale });
  if (automatic) settle(focus ? [focus] : [], 450);
}).observe(board);
