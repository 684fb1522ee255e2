// Pointing at the board: previews, waypoints, and turning a click into one of the server's buttons.

import * as board from "../../board/board.js";
import * as camera from "../../board/camera.js";
import { distance, gridless, isSamePlace, middle, nearest, placesOf, rounded } from "../../board/grain.js";
import { byId, control } from "../../shared/dom.js";
import * as herald from "../../shared/herald.js";
import { refuse } from "../../shared/toast.js";
import { say } from "../../shared/words.js";
import { press } from "../buttons.js";
import { company } from "../company.js";
import { describe } from "../keyboard/bearings.js";
import { standsAt } from "../miniatures/errands.js";
import { alter, session, watch } from "../session.js";
import * as card from "./card.js";
import { forget, look } from "./looker.js";
import * as pick from "./pick.js";

/** @import {Advice, Button, Point, Preview, Seen} from "../../shared/wire.js" */

const FINGERTIP = 18; // pixels by which a second tap may miss the first
const MOST_WAYPOINTS = 32;

/** @type {Point[]} */
let via = [];
/** @type {Preview | null} It stays up, with its buttons, until something else is pressed. */
let pinned = null;
/** @type {Point | null} */
let pinnedAt = null;
/** @type {Point | null} Where a drag began, or the first end of a tool that spans. */
let origin = null;
/** @type {Point | null} The hover that is next to be asked about. */
let waiting = null;
let hovered = "";
let hovering = false;
let deciding = false;

/** @type {Preview} */
const BLANK = { title: "", odds: "", lines: [], warnings: [], buttons: [], refusal: null };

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
  const answer = nearest(answers(), at)?.button;
  if (!answer) return look({ at: rounded(at), via, tool: session.tool?.tool ?? "", origin });
  forget();
  const preview = { ...BLANK, title: answer.label, buttons: [answer] };
  return { type: "seen", preview, pieces: [] };
}

/** @param {Point} at A press, which no hover may overtake. */
async function decide(at) {
  [deciding, waiting] = [true, null];
  standsAt(middle(at));
  const seen = await see(at);
  deciding = false;
  return seen;
}

function hide() {
  forget();
  [pinned, pinnedAt, waiting, hovered] = [null, null, null, ""];
  card.hide();
  herald.point("");
  board.sketch([]);
  byId("board").classList.remove("pressable");
}

/** @param {Seen} seen With miniatures, no walk is taken until its route has been agreed. */
function needsConsent({ preview, pieces }) {
  const walks = pieces.some(({ svg }) => /class="route route-(now|later)"/.test(svg));
  return company.miniatures && walks && preview.buttons.length > 0;
}

/**
 * Ask for a waypoint, and then show the route to the same place again.
 * @param {Point} at
 * @param {Point | null} from where its drag began
 */
async function reroute(at, from) {
  const picking = pick.pickPoint();
  const lines = [
    gridless
      ? say("Choose a point that the figure passed through.")
      : say("Choose a square that the figure passed through."),
  ];
  card.pin({ ...BLANK, title: say("Which way?"), lines }, null, { close: pick.cancelPick });
  const picked = await picking;
  if (picked) waypoint(picked.at);
  origin = from;
  await drop(at, 0, true);
}

/**
 * @param {Seen} seen
 * @param {Point} at
 * @param {Point | null} from where its drag began
 */
function pin(seen, at, from = null) {
  const { preview, pieces } = seen;
  hide();
  if (card.isBlank(preview)) return;
  const routed = !session.tool && pieces.some((piece) => piece.layer === "routes");
  const free = !board.landmarks().some((point) => isSamePlace(point, at));
  const byWay = routed && free && control({}, () => waypoint(at), say("Waypoint"));
  [pinned, pinnedAt] = [preview, at];
  board.sketch(pieces);
  if (!needsConsent(seen)) return card.pin(preview, middle(at), { extra: byWay, close: hide });
  const extra = control({}, () => reroute(at, from), say("Another way"));
  card.pin(preview, middle(at), { heading: say("By this route?"), extra, close: hide });
}

/**
 * A menu opens at the card, which a quick click may not have waited for.
 * @param {Button} button
 * @param {Seen} seen
 * @param {Point} at
 */
function take(button, seen, at) {
  if (button.menu.length) card.float(seen.preview, middle(at));
  press(button, byId("card"));
}

/** @param {Point} at */
export async function hover(at) {
  if (pick.isPicking()) {
    herald.point(describe(at, { ...BLANK, title: session.picking }));
    return board.outline("cursor", [middle(at)]);
  }
  if (pinned || deciding || session.phase !== "ready" || hovered === String(rounded(at))) return;
  if (!byId("popup").hidden) return;
  [hovered, waiting] = [String(rounded(at)), at];
  // With no squares the pointer is always somewhere new, so no answer may be overtaken.
  if (hovering && gridless) return;
  hovering = true;
  for (let point; (point = waiting); ) {
    waiting = null;
    const seen = await see(point);
    if (!seen) continue;
    board.sketch(seen.pieces);
    card.float(seen.preview, middle(point));
    herald.point(describe(point, seen.preview));
    byId("board").classList.toggle("pressable", seen.preview.buttons.length > 0);
  }
  hovering = false;
}

/** @param {Point | null} at Begin a drag or a span there; null puts it down. */
export function hold(at) {
  origin = at;
  board.outline("marks", at && session.tool ? [at] : targets());
  hide();
}

/**
 * End a drag or a span. It gives the order, unless there is something to read first.
 * @param {Point} at
 * @param {number} reading which of the preview's buttons
 * @param {boolean} wary by touch, where the hand may have hidden a warning
 */
export async function drop(at, reading, wary) {
  const [from, seen] = [origin, await decide(at)];
  hold(null);
  if (!seen) return;
  if (needsConsent(seen)) return pin(seen, at, from);
  const { buttons, refusal, warnings } = seen.preview;
  const button = buttons[reading] ?? buttons[0];
  if (button && !(wary && warnings.length)) take(button, seen, at);
  else if (refusal && !button) refuse(refusal);
  else pin(seen, at);
}

/** @param {Point} at One end of a span, and then the other. */
function span(at) {
  return origin ? drop(at, 0, false) : hold(rounded(at));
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
  if (pick.give(at)) return;
  if (session.tool?.spans) return span(at);
  // Nothing else is previewed while a card is pinned, so this press must show before it does.
  if (pinned) return tap(at);
  const seen = await decide(at);
  if (!seen) return;
  if (needsConsent(seen)) return pin(seen, at);
  const { buttons, refusal } = seen.preview;
  const button = buttons[reading] ?? buttons[0];
  if (button) take(button, seen, at);
  else if (refusal) refuse(refusal);
}

/** @param {Point} at The first tap shows what would happen, and a second on the same does it. */
export async function tap(at) {
  if (session.tool?.spans) return span(at);
  const first = pinned?.buttons[0];
  // No two taps fall on one exact point.
  const miss = pinnedAt ? distance(camera.toScreen(at), camera.toScreen(pinnedAt)) : Infinity;
  if (first && gridless && miss < FINGERTIP) return press(first, byId("card"));
  const seen = await decide(at);
  if (!seen) return;
  const [button, other] = seen.preview.buttons;
  const isFree = gridless && button?.page && !other; // choosing a fighter spends nothing
  if (isFree || (first && JSON.stringify(first) === JSON.stringify(button))) press(button, byId("card"));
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
  const others = via.filter((point) => !isSamePlace(point, at));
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
  card.pin(preview, null, { heading: say("Hint"), why, close: hide });
  card.focus();
}

/** Put down the last thing picked up. False if there was nothing. */
export function back() {
  if (pick.cancelPick()) return true;
  if (pinned) hide();
  else if (origin) hold(null);
  else if (via.length) waypoint(via[via.length - 1]);
  else if (session.tool) alter({ tool: null });
  else return false;
  return true;
}

/** The places that the tool in hand, or the open question, may be aimed at. */
export function targets() {
  if (pick.isPicking()) return [];
  const buttons = session.tool ? [session.tool] : answers();
  return session.phase === "ready" ? buttons.flatMap(placesOf) : [];
}

document.addEventListener("menu", hide);
document.addEventListener("picking", hide);
watch(() => {
  via = [];
  board.flag(via);
  hold(null);
});
