// How finely the board is pointed at: by squares, or by exact points where it has none.

/** @import {Button, Point} from "../shared/wire.js" */

const PARTS = 8; // gestures are told apart to an eighth of a square
const FINE_PARTS = 50;
const PULL = 0.75; // how near a press must be to one of a button's points

export let gridless = false;

/** @param {boolean} value */
export function setGridless(value) {
  gridless = value;
  document.body.toggleAttribute("data-gridless", value);
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * @param {Point} at
 * @returns {Point} as the server is told it
 */
export function rounded(at) {
  const [x, y] = at.map((n) =>
    gridless ? Math.round(n * FINE_PARTS) / FINE_PARTS : (Math.floor(n * PARTS) + 0.5) / PARTS,
  );
  return [x, y];
}

/**
 * @param {Point} at
 * @returns {Point} the middle of its square, if it has one
 */
export function middle(at) {
  return gridless ? rounded(at) : [Math.floor(at[0]) + 0.5, Math.floor(at[1]) + 0.5];
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function isSamePlace(a, b) {
  return distance(middle(a), middle(b)) < 0.4;
}

/** @param {Button} button Where on the board it may be given, or aimed. */
export function placesOf({ cells, points }) {
  return [...cells.map(middle), ...points];
}

/**
 * @param {Button[]} buttons
 * @param {Point} at
 * @returns {{button: Button, place: Point} | undefined} the one that a press there means
 */
export function nearest(buttons, at) {
  /** @param {{place: Point}} each */
  const gap = ({ place }) => distance(place, middle(at));
  const all = buttons.flatMap((button) => placesOf(button).map((place) => ({ button, place })));
  return all.filter((each) => gap(each) < PULL).sort((a, b) => gap(a) - gap(b))[0];
}
