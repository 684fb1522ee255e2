// The board in words: what stands where, measured from the figure whose turn it is.

import { centre, find, UNIT } from "../../board/board.js";
import * as camera from "../../board/camera.js";
import { distance, gridless, middle } from "../../board/grain.js";
import { byId } from "../../shared/dom.js";
import { sentences } from "../../shared/herald.js";
import { say, sayCount } from "../../shared/words.js";

/** @import {Line, Point, Preview} from "../../shared/wire.js" */

const BESIDE = 0.6; // from the middle of a square to a door in one of its walls
const PROBES = 21; // each way across an area, to find a point within it
const MOST_LISTED = 6; // of each kind

/** @param {string} selector Those that have a name, the nearest to the play first. */
function named(selector) {
  const all = byId("board").querySelectorAll(`[data-layer] > [aria-label]:is(${selector})`);
  const from = camera.focus;
  const nodes = /** @type {SVGGraphicsElement[]} */ ([...all]);
  return from ? nodes.sort((a, b) => distance(centre(a), from) - distance(centre(b), from)) : nodes;
}

/** @param {SVGGraphicsElement} node Whether it stands between two squares, as a door does. */
function isInWall(node) {
  const onLine = centre(node).filter((n) => Math.abs(n - Math.round(n)) < 0.01);
  return !gridless && node.matches('[data-layer="doors"] > *') && onLine.length === 1;
}

/** All that has a name, by kind. What only the game master knows of comes last. */
function kinds() {
  const [actor] = named(".active");
  const [theirs, ours] = actor?.matches(".foe") ? [".friend", ".foe"] : [".foe", ".friend"];
  /** @param {string} kind */
  const seen = (kind) => named(`${kind}:not(.active, .unseen)`);
  const props = seen(".prop");
  const [doors, things] = [true, false].map((is) => props.filter((node) => isInWall(node) === is));
  // With nobody in action, the first thing to do is to pick somebody.
  const waiting = actor ? [] : seen(".draggable");
  const hidden = named(".unseen:is(.token, .prop)");
  return [waiting, seen(theirs), doors, things, seen(ours), hidden, named(".active")];
}

/**
 * With no squares and nobody in action, the middle of each area where something may be placed.
 * @returns {Point[]}
 */
export function litGround() {
  if (!gridless || named(".active").length) return [];
  const lit = "[data-layer] > :is(.highlight-reach, .highlight-choice) > path:first-child";
  return [...byId("board").querySelectorAll(lit)].flatMap((area) => {
    if (!(area instanceof SVGGeometryElement)) return [];
    const { x, y, width, height } = area.getBBox();
    const parts = Array.from({ length: PROBES }, (_, n) => (n + 0.5) / PROBES);
    const probes = parts.flatMap((u) => parts.map((v) => new DOMPoint(x + u * width, y + v * height)));
    const inside = probes.filter((probe) => area.isPointInFill(probe));
    // The box's own middle may lie in a hole.
    const gap = (/** @type {DOMPoint} */ at) => Math.hypot(at.x - x - width / 2, at.y - y - height / 2);
    const [best] = inside.sort((a, b) => gap(a) - gap(b));
    return best ? [middle([best.x / UNIT, best.y / UNIT])] : [];
  });
}

/** Where the cursor stops as it jumps: foes, then doors and things, then friends. */
export function stops() {
  const points = [...litGround(), ...kinds().flat().map(centre)];
  return [...new Map(points.map((point) => [String(point), point])).values()];
}

/**
 * @param {Point} from
 * @param {Point} to
 * @returns {string} such as "2 north, 1 east"
 */
function way(from, to) {
  const each = legs(from, to).map(({ length, way }) =>
    gridless
      ? sayCount("{count} inch {way}", "{count} inches {way}", length, { way })
      : say("{squares} {way}", { squares: length, way }),
  );
  return each.join(", ");
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function legs(from, to) {
  /** @type {(gap: number, back: string, on: string) => {length: number, way: string}[]} */
  const leg = (gap, back, on) => {
    const length = gridless ? Math.round(Math.abs(gap) * 10) / 10 : Math.ceil(Math.abs(gap) - 0.01);
    return length > 0 ? [{ length, way: gap < 0 ? back : on }] : [];
  };
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  return [...leg(down, say("north"), say("south")), ...leg(across, say("west"), say("east"))];
}

/** @param {Point} at */
function bearing(at) {
  const actor = named(".active")[0] ?? (gridless ? null : named(".friend")[0]);
  if (!actor) {
    const route = way([0, 0], at) || say("0 inches");
    return say("{route} from the north-west corner", { route });
  }
  const off = way(centre(actor), at);
  return off && say("{route} of {who}", { route: off, who: actor.dataset.name ?? "" });
}

/**
 * @param {SVGGraphicsElement} node
 * @param {Point} at
 */
function covers(node, [x, y]) {
  const art = node.querySelector("use");
  const turned = [...Array(node.transform.baseVal.numberOfItems).keys()].reduce((all, n) => {
    const { a, b, c, d, e, f } = node.transform.baseVal.getItem(n).matrix;
    return all.multiply(new DOMMatrix([a, b, c, d, e, f]));
  }, new DOMMatrix());
  const own = new DOMPoint(x * UNIT, y * UNIT).matrixTransform(turned.inverse());
  const [width, height] = [art?.width.baseVal.value ?? 0, art?.height.baseVal.value ?? 0];
  return Math.abs(own.x) <= width / 2 && Math.abs(own.y) <= height / 2;
}

/** @param {Point} at */
function thingsAt(at) {
  return [...named(".token"), ...named(".prop")].flatMap((node) => {
    if (!isInWall(node)) return covers(node, at) ? [node.ariaLabel] : [];
    if (distance(centre(node), at) > BESIDE) return [];
    const [thing, [side]] = [node.ariaLabel ?? "", legs(at, centre(node))];
    return [side ? say("{thing}, to the {side}", { thing, side: side.way }) : thing];
  });
}

/**
 * What is at that place, where it is, and what Enter would do there.
 * @param {Point} point
 * @param {Preview} preview
 */
export function describe(point, { title, odds, lines, warnings, buttons, refusal }) {
  const door = named(".prop").some((node) => isInWall(node) && distance(centre(node), point) < 0.1);
  const at = door ? point : middle(point);
  const things = thingsAt(at);
  const [first, second, third] = buttons;
  const isKnown = title === first?.label || things.some((name) => name?.startsWith(title));
  return sentences(
    ...things,
    bearing(at),
    !isKnown && title,
    first && say("Enter: {deed}", { deed: first.label }),
    !first && !refusal && !title && !things.length && say("Nothing here"),
    odds,
    ...warnings.map((warning) => say("Warning: {warning}", { warning })),
    refusal?.reason,
    ...lines,
    second && say("Shift Enter: {deed}", { deed: second.label }),
    third && say("Full stop: more choices"),
  );
}

/** @param {Line} line A walk, which the log leaves to the eye: where it ends, and if need be whose. */
export function walk({ text, cue }) {
  if (cue?.kind !== "move") return "";
  const gone = way(cue.points[0], cue.points[cue.points.length - 1]);
  const who = find(cue.actor)?.dataset.name;
  return sentences(gone && (text || !who ? gone : say("{who} goes {route}", { who, route: gone })));
}

/** The figure in action, and what is nearest to it. */
export function survey() {
  const [actor] = named(".token.active");
  const near = new Set(kinds().flatMap((nodes) => nodes.slice(0, MOST_LISTED)));
  near.delete(actor);
  const each = [...near].map((node) => {
    const where = actor ? way(centre(actor), centre(node)) || say("here") : bearing(centre(node));
    return `${node.ariaLabel}: ${where}`;
  });
  return sentences(actor?.ariaLabel, ...each);
}
