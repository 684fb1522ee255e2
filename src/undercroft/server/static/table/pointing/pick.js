// Lending the board to a dialog: the next press on it names a place, and plays nothing.

import * as board from "../../board/board.js";
import { middle } from "../../board/grain.js";
import { byId } from "../../shared/dom.js";

/** @import {Point} from "../../shared/wire.js" */
/**
 * @typedef {object} Picked
 * @property {Point} at The middle of the square; the exact point on a board with no squares.
 * @property {Point} exact Where it was pressed, which tells a door from the square beside it.
 * @property {string} token The id of the figure there, or "".
 */

/** @type {((picked: Picked | null) => void) | null} */
let settle = null;

export function isPicking() {
  return settle !== null;
}

/** @returns {Promise<Picked | null>} the next point clicked, tapped or keyed; null on Escape */
export function pickPoint() {
  cancelPick();
  document.dispatchEvent(new Event("picking"));
  byId("board").classList.add("pressable");
  byId("board").focus();
  return new Promise((resolve) => {
    settle = resolve;
  });
}

/** @param {Picked | null} picked */
function finish(picked) {
  if (!settle) return false;
  settle(picked);
  settle = null;
  byId("board").classList.remove("pressable");
  board.outline("cursor", []);
  return true;
}

/** @param {Point} at False if no point is wanted. */
export function give(at) {
  return isPicking() && finish({ at: middle(at), exact: at, token: board.tokenAt(at) });
}

/** False if no point was wanted. */
export function cancelPick() {
  return finish(null);
}
