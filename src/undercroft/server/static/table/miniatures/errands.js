// Miniatures: holds playback at each errand until someone, on any screen, has ticked it off.

import { gridless, isSamePlace } from "../../board/grain.js";
import { recall, remember } from "../../shared/memory.js";
import { say } from "../../shared/words.js";
import { company, isMine, watchCompany } from "../company.js";
import { send } from "../socket.js";
import * as list from "./checklist.js";

/** @import {Errand, Frame, Point, Instruction, Update} from "../../shared/wire.js" */

// Set if nothing was owed when this tab lost the game. The board then need not be set out again.
const LAID = `laid.${document.body.dataset.game}`;

/** @type {Errand[]} Received and not yet ticked off, in order. */
let owed = [];
/** @type {Errand[]} Played back since the last list was shown; they make the next. */
let gathered = [];
/** @type {{last: Errand, close: () => void} | null} */
let open = null;
/** @type {Point | null} Where this screen's player says that his figure stands. */
let stood = null;
let isAtRest = false;

/** @param {Errand} errand A person has moved his own figure already; only his screen checks it. */
function concerns({ by }) {
  return !by || company.places.some((place) => place.seat === by && isMine(place));
}

/** @param {number} count the first so many need not be shown any more */
function strike(count) {
  owed = owed.slice(count);
  if (open && !owed.includes(open.last)) open.close();
  const isLaid = company.miniatures && isAtRest && !owed.length;
  remember(LAID, isLaid ? "yes" : "", "sessionStorage");
}

/** @param {Update} update as it arrives, however far ahead of playback */
export function expect({ frames, log, busy }) {
  const isReload = log !== null && recall(LAID, "sessionStorage");
  // Somebody has played on, so whatever was owed has been done.
  if (isAtRest && frames.length) strike(owed.length);
  isAtRest = !busy;
  const errands = frames.flatMap(({ errand }) => errand ?? []);
  owed.push(...errands.filter((each) => concerns(each) && !(isReload && each.kind === "board")));
  strike(0);
}

/** @param {string} key of an errand that another screen has ticked off */
export function ticked(key) {
  strike(owed.findIndex((each) => each.key === key) + 1);
}

/** The line is down, or miniatures are off. */
export function drop() {
  if (!owed.length) return;
  isAtRest = false;
  strike(owed.length);
}

/** @param {Point | null} at */
export function standsAt(at) {
  stood = at;
}

/** @param {Frame} frame about to be played: the board must be right before a blow or a move */
export async function before({ errand, line }) {
  const isBots = errand?.kind === "walk" && !errand.by;
  const isNews = gathered.some(({ by }) => !by);
  if (isBots || (isNews && line.cue?.kind === "strike")) await show();
}

/** @param {Frame} frame just played */
export async function after({ errand }) {
  if (!errand) return;
  if (errand.kind === "board") gathered = [];
  gathered.push(errand);
  if (errand.kind === "walk" && !errand.by) await show();
}

/**
 * One step for each piece, and none for a figure that is where its player put it.
 * @param {Errand[]} errands
 */
function merged(errands) {
  /** @type {Map<string, Instruction>} */
  const steps = new Map();
  for (const step of errands.flatMap((errand) => errand.steps)) {
    const last = steps.get(step.piece);
    if (last?.verb === "put" && step.verb === "take") steps.delete(step.piece);
    else steps.set(step.piece, last ? joined(last, step) : step);
  }
  const own = errands.flatMap(({ by, steps }) => (by ? steps[0].piece : []));
  const isDeploying = gridless && steps.size === 1;
  // Other screens are not shown his walk, so it comes last, and their numbers are the same.
  const rank = (/** @type {Instruction} */ { piece }) => Number(own.includes(piece));
  return [...steps.values()].sort((a, b) => rank(a) - rank(b)).flatMap((step) => {
    const { verb, piece, at, where } = step;
    const isOwn = verb === "move" ? own.includes(piece) : verb === "put" && isDeploying;
    if (isOwn && at && stood && isSamePlace(at, stood)) return [];
    if (!isOwn || verb !== "move") return step;
    return { ...step, where: say("{route} from where it began", { route: where }) };
  });
}

/**
 * @param {Instruction} first
 * @param {Instruction} then
 * @returns {Instruction}
 */
function joined(first, then) {
  if (first.verb === "put" && then.verb === "move") return { ...first, at: then.at, where: "" };
  if (first.verb === "put") return { ...first, what: then.what, art: then.art };
  if (first.verb !== "move" || then.verb !== "move") return then;
  const drawn = [...first.drawn, ...then.drawn.slice(1)];
  const where = say("{route}, then {more}", { route: first.where, more: then.where });
  return { ...first, at: then.at, where, drawn };
}

/** After an update. A player's own walk waits for the door at its end, to share one press. */
export async function settle() {
  if (isAtRest || gathered.some(({ by }) => !by)) await show();
}

/** Show what has been gathered, and wait for its tick. */
async function show() {
  const errands = gathered.filter((each) => owed.includes(each));
  const [steps, last] = [merged(errands), errands.at(-1)];
  gathered = [];
  if (!last) return;
  const done = () => strike(owed.indexOf(last) + 1);
  if (!steps.length) return done();
  const isWhole = errands[0].kind === "board";
  const plan = errands.find((each) => each.plan)?.plan ?? "";
  const { key } = errands.findLast(({ by }) => !by) ?? last;
  await new Promise((resolve) => {
    open = { last, close: () => resolve(null) };
    list.show(steps, { isWhole, plan }, () => (send({ type: "tick", key }), done()));
  });
  open = null;
  list.hide();
}

watchCompany(() => company.miniatures || drop());
