// An errand's numbers on the board. They keep their size on the screen, and step aside for each other.

import * as board from "../../board/board.js";
import * as camera from "../../board/camera.js";
import { byId, fill, svg } from "../../shared/dom.js";

/** @import {Point, Instruction} from "../../shared/wire.js" */

const RADIUS = 11;
const APART = 2 * RADIUS + 2;
const MOST_RINGS = 12;

const layer = svg("g", { id: "pins" });
byId("figures").append(layer);

/** @type {{at: Point, node: SVGElement, head: SVGElement, stem: SVGElement}[]} */
let pins = [];

/**
 * @param {Point} at
 * @param {Instruction["verb"]} verb
 * @param {number} number
 */
function pin(at, verb, number) {
  const head = svg("g", {}, svg("circle", { r: RADIUS }), svg("text", {}, String(number)));
  const stem = svg("line");
  const cross = verb === "take" && svg("path", { d: "M-12-12l24 24m0-24l-24 24" });
  const transform = `translate(${at[0] * board.UNIT} ${at[1] * board.UNIT})`;
  return { at, head, stem, node: svg("g", { class: verb, transform }, cross, head) };
}

/**
 * @param {Element[]} drawn what lies under the numbers
 * @param {Instruction[]} steps
 */
export function show(drawn, steps) {
  pins = steps.flatMap(({ at, verb }, n) => (at ? [pin(at, verb, n + 1)] : []));
  fill(layer, ...drawn, ...pins.map(({ stem }) => stem), ...pins.map(({ node }) => node));
  spread();
}

/**
 * Places round a piece, the nearest first, starting from its top left.
 * @param {number} nearest
 * @returns {Generator<Point>}
 */
function* around(nearest) {
  for (let ring = 0; ring < MOST_RINGS; ring += 1) {
    const [reach, count] = [nearest + ring * RADIUS, 8 + 4 * ring];
    for (let n = 0; n < count; n += 1) {
      const angle = 2 * Math.PI * (0.625 + n / count);
      yield [reach * Math.cos(angle), reach * Math.sin(angle)];
    }
  }
}

function spread() {
  if (!pins.length) return;
  // Lengths are in a pin's own units, which a television enlarges.
  const size = Number(getComputedStyle(layer).getPropertyValue("--size")) || 1;
  const square = (camera.toScreen([1, 0])[0] - camera.toScreen([0, 0])[0]) / size;
  if (!(square > 0)) return;
  const scale = board.UNIT / square;
  const pieces = pins.map(({ at }) => camera.toScreen(at).map((part) => part / size));
  const [view, buttons] = ["board", "zoom"].map((id) => byId(id).getBoundingClientRect());
  /** @type {(x: number, y: number, box: DOMRect, margin: number) => boolean} */
  const isIn = (x, y, { left, top, right, bottom }, margin) =>
    Math.min(x * size - left, right - x * size, y * size - top, bottom - y * size) >= margin * size;
  const offsets = [...around(RADIUS + 0.3 * square)];
  /** @type {number[][]} */
  const heads = [];
  pins.forEach(({ at, head, stem }, n) => {
    const [x, y] = pieces[n];
    /** @param {Point} offset */
    const isFree = ([dx, dy]) => {
      const gap = (/** @type {number[]} */ [a, b]) => Math.hypot(x + dx - a, y + dy - b);
      return (
        heads.every((each) => gap(each) >= APART) &&
        pieces.every((each) => gap(each) >= RADIUS + 0.25 * square) &&
        !isIn(x + dx, y + dy, buttons, -RADIUS) &&
        (isIn(x + dx, y + dy, view, RADIUS) || !isIn(x, y, view, 0))
      );
    };
    const offset = offsets.find(isFree) ?? offsets[0];
    heads.push([x + offset[0], y + offset[1]]);
    const [dx, dy] = offset.map((part) => part * scale);
    head.setAttribute("transform", `translate(${dx} ${dy}) scale(${scale})`);
    const [x1, y1] = at.map((part) => part * board.UNIT);
    const line = { x1, y1, x2: x1 + dx, y2: y1 + dy, "stroke-width": 1.5 * scale };
    for (const [name, value] of Object.entries(line)) stem.setAttribute(name, String(value));
  });
}

byId("board").addEventListener("moved", spread);
