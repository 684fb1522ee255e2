// Acts out an event's cue on the board, before the board changes to show its result.

import { byId, svg } from "../shared/dom.js";
import * as board from "./board.js";
import * as camera from "./camera.js";
import { animate, motion, scaled, wait, wantsStillness } from "./pace.js";

/** @import {Cue, Point} from "../shared/wire.js" */

const { UNIT } = board;
const STRIDE = 115; // milliseconds to a square
const TRAIL_FOR = 1200;
const ARMS_LENGTH = 1.7;

/** @param {Point} point */
function at([x, y], scale = 1) {
  return `translate(${x * UNIT}px, ${y * UNIT}px) scale(${scale})`;
}

/**
 * @param {SVGElement} node
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {number} ms
 */
async function flash(node, keyframes, ms) {
  if (motion(ms)) byId("effects").append(node);
  await animate(node, keyframes, ms);
  node.remove();
}

/**
 * @param {Point} point
 * @param {string} kind
 */
function burst(point, kind) {
  const ring = svg("circle", { class: `burst ${kind}`, r: UNIT / 2 });
  return flash(ring, { transform: [at(point, 0.5), at(point, 1.6)], opacity: [1, 0] }, 420);
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} kind
 */
async function bolt(from, to, kind) {
  const missile = svg("circle", { class: `bolt ${kind}`, r: UNIT / 9 });
  await flash(missile, { transform: [at(from), at(to)] }, 300);
  burst(to, kind);
}

/**
 * @param {Point} point
 * @param {Cue} cue
 */
function caption([x, y], { text, kind }) {
  if (!text || !scaled(1)) return;
  const label = svg("text", { class: kind, x: x * UNIT, y: (y - 0.45) * UNIT }, text);
  byId("effects").append(label);
  const rise = { transform: [at([0, 0.3]), at([0, -0.4])], opacity: [1, 1, 1, 0] };
  animate(label, rise, 1100).then(() => label.remove());
}

/**
 * @param {Element} token
 * @param {Point[]} points
 */
async function walk(token, points) {
  const lengths = [0];
  for (const [n, [x, y]] of points.slice(1).entries()) {
    lengths.push(lengths[n] + Math.hypot(x - points[n][0], y - points[n][1]));
  }
  const length = lengths[points.length - 1];
  if (!length) return;
  const steps = points.map((point, n) => ({ transform: at(point), offset: lengths[n] / length }));
  token.parentNode?.append(token);
  await animate(token, steps, STRIDE * length + 60, "linear");
}

/**
 * Lights a template's squares, from its middle outwards.
 * @param {Point[]} points
 * @param {Point | undefined} from whoever threw it
 */
async function blast(points, from) {
  const [x, y] = [0, 1].map((n) => points.reduce((sum, each) => sum + each[n], 0) / points.length);
  camera.show([x, y]);
  if (from) await bolt(from, [x, y], "blast");
  const box = { class: "blast", x: -UNIT / 2, y: -UNIT / 2, width: UNIT, height: UNIT, rx: 5 };
  const squares = points.map(async (point) => {
    trail([point], "blast");
    await wait(70 * Math.hypot(point[0] - x, point[1] - y));
    const swell = [at(point, 0.3), at(point), at(point), at(point)];
    await flash(svg("rect", box), { transform: swell, opacity: [0.4, 1, 0.8, 0] }, 620);
  });
  await Promise.all(squares);
}

/**
 * Where nothing may move, a line shows for a while who went where, or who struck whom.
 * @param {Point[]} points
 * @param {string} kind
 */
function trail(points, kind) {
  if (!wantsStillness() || !scaled(1) || !points.length) return;
  const [x, y] = points[points.length - 1];
  const line = svg("polyline", { points: points.flat().map((n) => n * UNIT).join(" ") });
  const end = svg("circle", { cx: x * UNIT, cy: y * UNIT, r: UNIT * 0.55 });
  const mark = svg("g", { class: `trail ${kind}` }, line, end);
  byId("effects").append(mark);
  wait(TRAIL_FOR).then(() => mark.remove());
}

/** @param {Cue} cue */
export async function perform(cue) {
  const [actor, target] = [board.find(cue.actor), board.find(cue.target)];
  const from = actor && board.centre(actor);
  if (cue.kind === "blast" && cue.points.length) return blast(cue.points, from);
  const to = target ? board.centre(target) : cue.points.at(-1);
  camera.show(...[from, to].flatMap((point) => (point ? [point] : [])));
  if (cue.kind === "move") trail(cue.points, "move");
  else if (from && to && ["strike", "cast"].includes(cue.kind)) trail([from, to], cue.kind);
  if (cue.kind === "move" && actor) {
    await walk(actor, cue.points);
  } else if (cue.kind === "strike" && from && to) {
    if (Math.hypot(to[0] - from[0], to[1] - from[1]) > ARMS_LENGTH) return bolt(from, to, "strike");
    const thrust = at([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], 1.12);
    wait(110).then(() => burst(to, "strike"));
    await animate(actor, { transform: [at(from), thrust, at(from)] }, 320);
  } else if (cue.kind === "cast" && from) {
    await burst(from, "cast");
    if (to && target !== actor) await bolt(from, to, "cast");
  } else if (cue.kind === "hurt" && target && to) {
    caption(to, cue);
    const shake = [0, -0.1, 0.1, -0.06, 0].map((dx) => at([to[0] + dx, to[1]]));
    await animate(target, { transform: shake }, 300);
  } else if (cue.kind === "heal" && to) {
    caption(to, cue);
    await burst(to, "heal");
  }
}
