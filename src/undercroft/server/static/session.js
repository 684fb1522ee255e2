// Where play stands on this screen. The panels watch it, and draw themselves from it.

import { send } from "./socket.js";

/** @import {Button, Update} from "./wire.js" */

/**
 * @typedef {object} Session
 * @property {"away" | "busy" | "ready" | "over" | "closed"} phase Only "ready" takes a move.
 * @property {Update | null} update The last one to have been shown in full.
 * @property {Button | null} tool What the player has picked up, and is aiming.
 */

/** @type {Session} */
export const session = { phase: "away", update: null, tool: null };

/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {Partial<Session>} changes */
export function alter(changes) {
  Object.assign(session, changes);
  document.body.dataset.state = session.phase;
  for (const watcher of watchers) watcher();
}

/**
 * Give a button's command or answer. No other is taken until the server has replied.
 * @param {Button} button
 */
export function play({ command, answer }) {
  if (session.phase !== "ready" || !session.update) return;
  const { revision } = session.update;
  if (command) send({ type: "give", revision, ...command });
  else if (answer !== null) send({ type: "answer", revision, answer });
  else return;
  document.dispatchEvent(new Event("played"));
  alter({ phase: "busy", tool: null });
}
