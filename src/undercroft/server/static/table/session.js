// Where play stands on this screen. The panels watch it, and draw themselves from it.

import { commit } from "./socket.js";

/** @import {Button, Deed, Update} from "../shared/wire.js" */

/**
 * @typedef {object} Session
 * @property {"away" | "busy" | "ready" | "over" | "closed"} phase Only "ready" takes a move.
 * @property {Update | null} update The last one to have been shown in full.
 * @property {Button | null} tool What the player has picked up, and is aiming.
 * @property {string} picking What a dialog wants pointed out on the board.
 */

/** @type {Session} */
export const session = { phase: "away", update: null, tool: null, picking: "" };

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
  document.body.toggleAttribute("data-picking", session.picking !== "");
  for (const watcher of watchers) watcher();
}

/**
 * Make a move. No other is taken until the server has replied.
 * @param {(revision: number) => Deed} deed
 */
export function move(deed) {
  if (session.phase !== "ready" || !session.update) return;
  commit(deed(session.update.revision));
  document.dispatchEvent(new Event("played"));
  alter({ phase: "busy", tool: null });
}

/** @param {Button} button Give its command or answer. */
export function play({ command, answer }) {
  if (command) move((revision) => ({ type: "give", revision, ...command }));
  else if (answer !== null) move((revision) => ({ type: "answer", revision, answer }));
}
