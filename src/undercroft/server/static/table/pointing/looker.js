// Asks the server what a gesture would do: one question in flight, and only the newest answered.

import { send } from "../socket.js";

/** @import {Gesture, Seen} from "../../shared/wire.js" */
/** @typedef {{gesture: Gesture, resolve: (seen: Seen | null) => void}} Question */

/** @type {Question | null} */
let inFlight = null;
/** @type {Question | null} */
let wanted = null;

/**
 * @param {Gesture} gesture
 * @returns {Promise<Seen | null>} null if it was overtaken
 */
export function look(gesture) {
  forget();
  return new Promise((resolve) => {
    wanted = { gesture, resolve };
    if (!inFlight) ask();
  });
}

export function forget() {
  wanted?.resolve(null);
  wanted = null;
}

/** @param {Seen | null} seen null if the question was refused, or the line dropped */
export function answered(seen) {
  if (wanted === inFlight) {
    wanted?.resolve(seen);
    wanted = null;
  }
  ask();
}

function ask() {
  inFlight = wanted;
  if (wanted) send({ type: "look", ...wanted.gesture });
}
