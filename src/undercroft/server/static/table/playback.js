// Shows updates in order, frame by frame, and tells the server when it may play on.

import * as board from "../board/board.js";
import * as camera from "../board/camera.js";
import { perform } from "../board/effects.js";
import { setGridless } from "../board/grain.js";
import { hurry, wait } from "../board/pace.js";
import { dwell } from "../panels/entry.js";
import * as log from "../panels/log.js";
import { showTabs } from "../panels/tabs.js";
import { byId } from "../shared/dom.js";
import { speak } from "../shared/herald.js";
import { company } from "./company.js";
import { walk } from "./keyboard/bearings.js";
import * as errands from "./miniatures/errands.js";
import { alter, session } from "./session.js";
import { showSheets } from "./sheets.js";
import { send } from "./socket.js";
import * as tale from "./tale.js";

/** @import {Change, Update} from "../shared/wire.js" */

const TOO_FAR_BEHIND = 6; // updates; another screen is setting the pace

/** @type {Update[]} */
const queue = [];
let playing = false;
let connected = false;

/** @param {Change} change */
function apply(change) {
  if (showTabs(change.pages, (page) => send({ type: "browse", page }))) camera.cut();
  setGridless(change.gridless);
  board.apply(change);
  camera.follow(change.bounds, change.focus);
  if (change.sheets) showSheets(change.sheets);
  byId("stage").textContent = change.stage;
}

/** @param {Update} update */
function moreFollows(update) {
  return (queue.at(-1) ?? update).busy || queue.some(({ frames }) => frames.length > 0);
}

/** @param {Update} update */
async function show(update) {
  if (update.log) {
    board.clear();
    log.restart(update.log);
    tale.restart(update.log);
  }
  for (const frame of update.frames) {
    await errands.before(frame);
    log.add(frame);
    const walked = walk(frame.line);
    if (walked) speak(walked);
    tale.add(frame.line);
    if (frame.line.cue) await perform(frame.line.cue);
    if (frame.change) apply(frame.change);
    // What is revealed lay beyond the map's bounds until now.
    const { kind, points = [] } = frame.line.cue ?? {};
    if (kind === "reveal" && camera.focus) camera.show(...points, camera.focus);
    await errands.after(frame);
    if (frame !== update.frames.at(-1) || moreFollows(update)) await wait(dwell(frame));
  }
  apply(update.change);
  await errands.settle();
}

/** @param {Update} update */
export async function enqueue(update) {
  connected = true;
  errands.expect(update);
  if (queue.push(update) > TOO_FAR_BEHIND) hurry(true);
  if (playing) return;
  playing = true;
  try {
    for (let next; (next = queue.shift()); ) {
      if (next.frames.length) alter({ phase: "busy" });
      await show(next);
      send({ type: "shown", serial: next.serial });
      const busy = next.busy || queue.length > 0;
      const phase = !connected ? "away" : busy ? "busy" : next.ending ? "over" : "ready";
      // With no person seated, a skip would otherwise run to the end of the game.
      const watching = company.places.every(({ level }) => level);
      if (!busy || (watching && next.change.stage !== session.update?.change.stage)) hurry(false);
      if (!busy) camera.survey();
      alter({ update: next, phase, tool: null });
    }
  } finally {
    playing = false;
  }
}

/** A move was refused, so the prompt stands. */
export function resume() {
  if (!playing) alter({ phase: "ready" });
}

export function interrupt() {
  connected = false;
  queue.length = 0;
  errands.drop();
  hurry(playing);
  alter({ phase: "away", tool: null });
}
