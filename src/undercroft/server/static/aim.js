// Pointing at the board: previews, waypoints, and turning a click into one of the server's buttons.

import * as board from "./board.js";
import { press } from "./buttons.js";
import * as camera from "./camera.js";
import * as card from "./card.js";
import { byId, control } from "./dom.js";
import { forget, look } from "./looker.js";
import { alter, session, watch } from "./session.js";
import { refuse } from "./toast.js";

/** @import {Advice, Point, Preview, Seen} from "./wire.js" */

const GRAIN = 8; // gestures are told apart to an eighth of a square
const MOST_WAYPOINTS = 32;

/** @type {Point[]} */
let via = [];
/** @type {Preview | null} It stays up, with its buttons, until something else is pressed. */
let pinned = null;
let hovered = "";
let deciding = false;

/**
 * @param {Point} at
 * @returns {Point}
 */
export function middle([x, y]) {
  return [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
}

/**
 * @param {Point} at
 * @returns {Point}
 */
function rounded([x, y]) {
  return [(Math.floor(x * GRAIN) + 0.5) / GRAIN, (Math.floor(y * GRAIN) + 0.5) / GRAIN];
}

/** The open question's answers that can be given on the board. */
function answers() {
  return session.update?.prompt.buttons.filter((each) => each.answer !== null) ?? [];
}

/**
 * @param {Point} at
 * @returns {Promise<Seen | null>}
 */
async function see(at) {
  if (session.phase !== "ready") return null;
  const here = String(at.map(Math.floor));
  const answer = answers().find(({ cells }) => cells.some((cell) => String(cell) === here));
  if (!answer) return look({ at: rounded(at), via, tool: session.tool?.tool ?? "" });
  forget();
  const blank = { odds: "", lines: [], warnings: [], refusal: null };
  const preview = { ...blank, title: answer.label, buttons: [answer] };
  return { type: "seen", preview, pieces: [] };
}

/** @param {Point} at A press, which no hover may overtake. */
async function decide(at) {
  deciding = true;
  const seen = await see(at);
  deciding = false;
  return seen;
}

function hide() {
  forget();
  [pinned, hovered] = [null, ""];
  card.hide();
  board.sketch([]);
  byId("board").classList.remove("pressable");
}

/**
 * @param {Seen} seen
 * @param {Point} at
 */
function pin({ preview, pieces }, at) {
  hide();
  if (card.isBlank(preview)) return;
  const routed = !session.tool && pieces.some((piece) => piece.layer === "routes");
  const free = !board.landmarks().some((point) => String(point) === String(middle(at)));
  const byWay = routed && free && control({}, () => waypoint(at), "Waypoint");
  pinned = preview;
  board.sketch(pieces);
  card.pin(preview, middle(at), { extra: byWay, close: hide });
}

/** @param {Point} at */
export async function hover(at) {
  if (pinned || deciding || session.phase !== "ready" || hovered === String(rounded(at))) return;
  if (!byId("popup").hidden) return;
  hovered = String(rounded(at));
  const seen = await see(at);
  if (!seen) return;
  board.sketch(seen.pieces);
  card.float(seen.preview, middle(at));
  byId("board").classList.toggle("pressable", seen.preview.buttons.length > 0);
}

export function unpin() {
  if (pinned) hide();
}

export function leave() {
  if (!pinned && !deciding) hide();
}

/**
 * @param {Point} at
 * @param {number} reading which of the preview's buttons
 */
export async function choose(at, reading) {
  // Nothing else is previewed while a card is pinned, so this press must show before it does.
  if (pinned) return tap(at);
  const seen = await decide(at);
  if (!seen) return;
  const { buttons, refusal } = seen.preview;
  const button = buttons[reading] ?? buttons[0];
  if (button) press(button, byId("card"));
  else if (refusal) refuse(refusal);
}

/** @param {Point} at The first tap shows what would happen, and a second on the same does it. */
export async function tap(at) {
  const first = pinned?.buttons[0];
  const seen = await decide(at);
  if (!seen) return;
  const [button] = seen.preview.buttons;
  if (first && JSON.stringify(first) === JSON.stringify(button)) press(button, byId("card"));
  else pin(seen, at);
}

/** @param {Point} at */
export async function offer(at) {
  const seen = await decide(at);
  if (!seen) return;
  pin(seen, at);
  card.focus();
}

/** @param {Point} at Add it to the route, or take it off again. */
export function waypoint(at) {
  if (session.phase !== "ready") return;
  const others = via.filter((point) => String(point) !== String(middle(at)));
  via = others.length < via.length ? others : [...via, middle(at)].slice(0, MOST_WAYPOINTS);
  board.flag(via);
  hide();
}

/** @param {Advice} advice */
export function advise({ preview, pieces, why }) {
  if (session.phase !== "ready") return;
  hide();
  pinned = preview;
  board.sketch(pieces);
  if (camera.focus) camera.show(camera.focus);
  card.pin(preview, null, { heading: "Hint", why, close: hide });
  card.focus();
}

/** Put down the last thing picked up. False if there was nothing. */
export function back() {
  if (pinned) hide();
  else if (via.length) waypoint(via[via.length - 1]);
  else if (session.tool) alter({ tool: null });
  else return false;
  return true;
}

/** The squares that the tool in hand, or the open question, may be aimed at. */
export function targets() {
  const buttons = session.tool ? [session.tool] : answers();
  return session.phase === "ready" ? buttons.flatMap(({ cells }) => cells.map(middle)) : [];
}

document.addEventListener("menu", hide);
watch(() => {
  via = [];
  board.flag(via);
  board.outline("marks", targets());
  hide();
});
