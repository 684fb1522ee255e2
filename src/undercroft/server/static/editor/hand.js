// What the author holds, and what a tap or a drag on the map does with it.

import { outline } from "../board/board.js";
import { byId } from "../shared/dom.js";
import { nextStage, send, view } from "./draft.js";
import { focusOn } from "./focus.js";
import { selected, sketch, under } from "./map.js";

/** @import {Point} from "../shared/wire.js" */
/** @import {Edit, Spot, Tool} from "./wire.js" */
/** @typedef {{path: string, several: boolean}} Picking A field that waits for squares. */

export const [SELECT, ERASE] = ["select", "erase"];
const BY_MOUSE = matchMedia("(pointer: fine)").matches;

export let held = SELECT;
/** @type {Picking | undefined} */
let picking;
/** @type {Spot[]} The taps so far, for a tool that takes several. */
let taps = [];

/** @returns {Tool | undefined} */
export function tool() {
  return picking ? undefined : view.tools.find(({ id }) => id === held);
}

/** Whether a drag from a piece moves it. */
export function mayMove() {
  return !picking && held !== ERASE && !tool()?.drag;
}

/** @param {Point} at */
function spot(at) {
  return { at, board: view.looking.board };
}

/** @param {string} id */
export function take(id) {
  const instant = view.tools.some((each) => each.id === id && !each.prompts.length);
  // A new board has nothing on it, so the first stage is taken up again.
  const then = () => held === SELECT && nextStage() === view.stages[0] && take(view.stages[0]?.tool || SELECT);
  if (instant) send({ edit: { do: "use", tool: id, spots: [spot([0, 0])] }, then });
  [held, picking, taps] = [instant ? SELECT : id, undefined, []];
  changed();
}

/** @param {Picking} field */
export function pick(field) {
  [held, picking, taps] = [SELECT, field, []];
  changed();
}

/** Put down the tool or, with none, what is selected. */
export function putDown() {
  if (picking) focusOn(picking.path, false);
  else if (held === SELECT) send({ look: { path: "" } });
  take(SELECT);
}

/** A field that is no longer shown waits for nothing. */
export function settle() {
  if (picking && !document.getElementById(`field:${picking.path}`)) picking = undefined;
  if (held !== ERASE && !view.tools.some(({ id }) => id === held)) held = SELECT;
  changed();
}

function changed() {
  const here = taps.filter(({ board }) => board === view.looking.board);
  outline(
    "marks",
    here.map(({ at }) => at),
  );
  sketch(undefined);
  const words = BY_MOUSE ? prompt().replace("Tap ", "Click ") : prompt();
  if (byId("prompt").textContent !== words) byId("prompt").textContent = words;
  byId("put-down").hidden = held === SELECT && !picking;
  document.body.dataset.hand = picking ? "pick" : tool() ? "tool" : held;
  document.dispatchEvent(new Event("taken"));
}

function prompt() {
  const now = tool();
  if (picking) return picking.several ? "Tap squares to add or drop them." : "Tap a square.";
  if (now) return `${now.label}: ${now.prompts[taps.length] ?? "Now the other end."}`;
  if (held === ERASE) return "Tap what is to go.";
  const next = nextStage();
  if (next) return `Next, ${next.advice}.`;
  return "Tap a piece to change or drag it. Playtest shows how fair it is.";
}

/**
 * @param {Point[]} points
 * @returns {Edit | undefined} what the tool would do, if these finish its work
 */
export function using(points) {
  const now = tool();
  const spots = [...taps, ...points.map(spot)];
  return now && spots.length >= now.prompts.length ? { do: "use", tool: now.id, spots } : undefined;
}

/** @param {Point} at The keyboard cannot drag, so it gives a box one end at a time. */
export function press(at) {
  if (tool()?.drag !== "box" || taps.length) return use([at]);
  taps = [spot(at)];
  changed();
}

/** @param {Point[]} points a tap's one, or those of a drag */
export function use(points) {
  const [at, now, edit] = [points[0], tool(), using(points)];
  if (picking) {
    const { path, several } = picking;
    send({ edit: { do: "pick", path, spot: spot(at) } });
    if (!several) putDown();
  } else if (now) {
    taps = edit ? [] : [...taps, spot(at)];
    changed();
    if (edit) send({ edit, then: ({ made }) => now.once && finish(now, made) });
  } else if (held === ERASE) {
    send({ edit: () => removing(under(at)[0]?.owner), look: { path: "" } });
  } else {
    // Another tap reaches what lies beneath.
    const there = under(at);
    const next = there[(there.findIndex((each) => each.path === selected()?.path) + 1) % there.length];
    send({ look: { path: next?.path ?? "" } });
  }
}

/**
 * @param {Tool} used
 * @param {string} made
 */
function finish(used, made) {
  if (held !== used.id) return;
  // The first stage leads straight to the second, as it has nothing to fill in.
  const next = view.stages[0]?.tool === used.id && nextStage()?.tool;
  take(next || SELECT);
  if (!next) focusOn(made, false);
}

/** @param {string | undefined} path */
export function removing(path) {
  return path ? { do: "remove", path } : undefined;
}
