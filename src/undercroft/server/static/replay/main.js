// A replay: the slider, the buttons and the keys say which stop is wanted, and the board follows.

import * as camera from "../board/camera.js";
import { hurry, setSpeed, speed, wait } from "../board/pace.js";
import { fingers, grasp, pull, zooming } from "../board/steering.js";
import { dwell } from "../panels/entry.js";
import * as log from "../panels/log.js";
import { byId, clamp } from "../shared/dom.js";
import { say, sayCount } from "../shared/words.js";
import { act, show } from "./still.js";

/** @import {Frame} from "../shared/wire.js" */

const { game, eyes } = document.body.dataset;
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const pace = /** @type {HTMLSelectElement} */ (byId("pace"));

/** @type {Frame[][]} The lines on the way to each stop. */
let reel = [];
let [shown, wanted] = [-1, 0];
let [page, shownPage] = ["", ""];
let [playing, working] = [false, false];

/** @param {string} part */
async function fetched(part) {
  const query = new URLSearchParams({ eyes: eyes ?? "", page });
  const reply = await fetch(`/games/${game}/replay/${part}?${query}`).catch(() => null);
  const body = await reply?.json().catch(() => null);
  if (reply?.ok && body) return body;
  throw new Error(body?.fault ?? say("Undercroft does not answer."));
}

/** @param {number} stop The next is acted out; any other is cut to. */
async function reach(stop) {
  const [isNext, tab] = [stop === shown + 1 && shown >= 0 && !shownPage, page];
  const still = await fetched(`stops/${stop}`);
  hurry(!isNext || wanted !== stop);
  if (isNext) {
    for (const frame of reel[stop]) {
      log.add(frame);
      if (frame.line.cue) await act(frame.line.cue);
      if (frame.line.dice.length) await wait(dwell(frame));
    }
  } else {
    const lines = reel.slice(0, stop + 1).flat();
    document.dispatchEvent(new Event("played")); // the log follows again, and old dice go
    log.restart(lines.filter(({ line, why }) => line.text || why));
  }
  show(still, browse);
  [shown, shownPage] = [stop, tab];
  const unread = reel[stop].filter(({ line }) => !line.dice.length);
  if (playing) await wait(Math.max(80, ...unread.map(dwell)));
  hurry(false);
}

async function follow() {
  if (working) return;
  working = true;
  try {
    while (shown !== wanted || shownPage !== page || playing) {
      if (shown === wanted && playing) want(wanted + 1);
      if (shown === wanted && shownPage === page) playing = false;
      else await reach(wanted);
    }
    byId("fault").hidden = true;
  } catch (error) {
    playing = false;
    complain(error);
  }
  working = false;
  mark();
  history.replaceState(null, "", `#${wanted}`);
}

/** @param {unknown} error */
function complain(error) {
  byId("fault").textContent = error instanceof Error ? error.message : String(error);
  byId("fault").hidden = false;
}

function mark() {
  const last = reel.length - 1;
  const count = wanted
    ? say("Move {number} of {last}", { number: wanted, last })
    : sayCount("The start, of {count} move", "The start, of {count} moves", last);
  slider.value = String(wanted);
  slider.setAttribute("aria-valuetext", count);
  byId("count").textContent = count;
  const otherEyes = new URLSearchParams({ eyes: eyes ? "" : "master", from: String(wanted) });
  document.getElementById("eyes")?.setAttribute("href", `?${otherEyes}`);
  byId("play").textContent = playing ? say("Pause") : say("Play");
  for (const id of ["first", "back"]) byId(id).ariaDisabled = String(wanted === 0);
  for (const id of ["forward", "last"]) byId(id).ariaDisabled = String(wanted === last);
  document.body.dataset.stop = shown === wanted && !working ? String(shown) : "";
}

/** @param {number} stop */
function want(stop) {
  [wanted, page] = [clamp(stop, 0, reel.length - 1), ""];
  mark();
}

/** @param {number} stop */
function go(stop) {
  playing = false;
  want(stop);
  hurry(working);
  follow();
}

/** @param {string} key */
function browse(key) {
  [playing, page] = [false, key];
  follow();
}

function toggle() {
  playing = !playing;
  want(playing && wanted === reel.length - 1 ? 0 : wanted);
  follow();
}

/** @param {1 | -1} way To the next or the last heading in the log, which is a round's. */
function leap(way) {
  const heads = reel.flatMap((said, n) => (said.some((f) => f.line.tone === "heading") ? [n] : []));
  go(way > 0 ? (heads.find((n) => n > wanted) ?? Infinity) : (heads.findLast((n) => n < wanted) ?? 0));
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ...zooming(camera.fit),
  Home: () => go(0),
  ArrowLeft: () => go(wanted - 1),
  " ": toggle,
  ArrowRight: () => go(wanted + 1),
  End: () => go(Infinity),
  PageUp: () => leap(-1),
  PageDown: () => leap(1),
};

function listen() {
  const buttons = { first: "Home", back: "ArrowLeft", play: " ", forward: "ArrowRight", last: "End" };
  for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener("click", KEYS[key]);
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  pace.addEventListener("change", () => setSpeed(pace.value));
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isOwn = key === " " ? "select, button" : "select, aside";
    if (target instanceof Element && target.closest(isOwn)) return;
    if (!Object.hasOwn(KEYS, key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    KEYS[key]();
  });
}

// No press on the board gives an order, so any drag pans it.
const board = byId("board");
board.addEventListener("pointerdown", (event) => event.button > 1 || grasp(event));
board.addEventListener("pointermove", (event) => fingers.has(event.pointerId) && pull(event));
board.addEventListener("lostpointercapture", ({ pointerId }) => fingers.delete(pointerId));

byId("side").addEventListener("click", () => {
  const wasLog = document.body.dataset.side === "log";
  document.body.dataset.side = wasLog ? "party" : "log";
  byId("side").textContent = wasLog ? say("Log") : say("Party");
});

pace.value = speed;
fetched("reel").then((said) => {
  reel = said;
  slider.max = String(reel.length - 1);
  listen();
  go(Math.trunc(Number(location.hash.slice(1))) || 0);
}, complain);
