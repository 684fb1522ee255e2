// What the player is asked, in the bar under the board.

import { hurry } from "../board/pace.js";
import { byId, cited, control, html, redraw } from "../shared/dom.js";
import { button } from "./buttons.js";
import { dicePad, enter, isDraw } from "./call.js";
import { absentee, company, isHost, isInPlay, isSeated, isWatcher, watchCompany } from "./company.js";
import { drawCover, flipEnding, inBar, isCovered, viewingMap } from "./cover.js";
import { openSeats } from "./dialogs/seats.js";
import { cancelPick } from "./pointing/pick.js";
import { canRewind, retype } from "./rewind.js";
import { alter, session, watch } from "./session.js";
import { commit, hasUnanswered, send, wasStopped } from "./socket.js";

/** @import {Button, Call, Update} from "../shared/wire.js" */
/** @typedef {[label: string, key: string, act: () => void, aside?: boolean]} Own */

const MOST_PLACES = 6;

/** @type {Own} */
const HOME = ["Front page", "", () => location.assign("/")];
/** @type {Own} */
const RESUME = ["Resume", "P", () => send({ type: "pause", paused: false })];
/** @type {Own} */
const WRONG_DICE = ["Wrong dice?", "", retype, true];

const [bar, asking, choices] = ["prompt", "asking", "choices"].map(byId);

let closedBecause = "";
let moves = 0; // two calls for dice may be alike, and each begins with an empty tray

/** @param {string} title */
function ask(title, text = "", rule = "") {
  redraw(asking, [title, text, rule], () => [
    html("h2", {}, title),
    (text || rule) && cited(text, rule),
  ]);
}

/**
 * @param {Own[]} own
 * @param {Button[]} buttons
 * @param {Call | null} call
 */
function controls(own, buttons = [], call = null) {
  redraw(choices, [own, buttons, call && [call, moves, session.update?.revision]], () => [
    ...own.map(([label, key, act, aside]) =>
      control(
        { class: aside ? "aside plain" : "choice", "aria-keyshortcuts": key || undefined },
        act,
        html("b", {}, label),
        key && html("kbd", { "aria-hidden": true }, key.replace("Escape", "Esc")),
      ),
    ),
    ...buttons.map(button),
    call && dicePad(call),
  ]);
}

/** @param {Button[]} buttons When many answers are places, they are left to the board. */
function thinned(buttons) {
  const places = buttons.filter(
    ({ answer, cells, points }) => answer !== null && cells.length + points.length > 0,
  );
  if (places.length <= MOST_PLACES) return buttons;
  const kept = places.find(inBar) ?? places[0];
  return buttons.filter((each) => each === kept || !places.includes(each));
}

/** The client's own buttons, which stand before the game's. */
function extras() {
  /** @type {Own[]} */
  const own = [];
  const { update } = session;
  const isRoom = company.places.some(({ free, is_down }) => free && !is_down);
  const isIdle = isHost() && update?.paused && company.places.every(({ level }) => level);
  const isOut = !isHost() && (!isSeated() || (!isInPlay() && isRoom && update?.waiting));
  if (!update?.ending && (isIdle || isOut)) {
    own.push([isSeated() ? "Play another hero" : "Take a seat", "", () => openSeats()]);
  }
  if (update?.paused && (isHost() || isSeated())) own.push(RESUME);
  const away = isHost() && absentee(update?.awaited ?? []);
  if (away) own.push([`Play on without ${away.person.name}…`, "", () => openSeats(away.place.seat)]);
  if (canRewind("retype")) own.push(WRONG_DICE);
  return own;
}

/** @param {Update} update */
function drawBusy({ prompt, under_orders, busy }) {
  // Just after a move the old prompt stays, dimmed: most replies come too soon to need another.
  if (!busy) return;
  ask(prompt.title, under_orders ? "On the way…" : prompt.covers_board ? "" : prompt.text);
  if (!isHost() && !isSeated()) return controls(extras());
  controls([
    under_orders
      ? ["Stop", "Escape", () => commit({ type: "halt" })]
      : ["Pause", "P", () => (hurry(false), send({ type: "pause", paused: true }))],
    ["Skip", "", () => hurry(true)],
  ]);
}

/** @param {Update} update */
function drawReady({ prompt, paused, pass_to, call, waiting, awaited }) {
  const { tool } = session;
  if (pass_to) {
    ask(waiting || `${pass_to}'s turn`, "Pass the screen.");
    // No key and no button here, where the last player's press might land on it.
    return controls([]);
  }
  if (call) {
    const isCard = isDraw(call);
    const how = isCard ? "Press the card that you drew." : `${call.text} Press what came up.`;
    ask(call.title, how, call.rule);
    /** @type {Own} */
    const leave = [isCard ? "Draw for me" : "Roll for me", "", () => enter(null), true];
    return controls([...extras(), leave], [], isCard ? null : call);
  }
  if (tool) {
    const how = tool.spans ? "Drag, or choose two points." : "Choose on the board.";
    ask(tool.label, `${tool.detail} ${how}`, tool.rule);
    return controls([["Cancel", "Escape", () => alter({ tool: null })]]);
  }
  const buttons = prompt.covers_board ? prompt.buttons.filter(inBar) : thinned(prompt.buttons);
  const away = absentee(awaited);
  if (away) ask(waiting, `${away.person.name}'s screen is asleep, or not connected.`);
  else if (waiting && isWatcher()) ask(prompt.title, waiting);
  else if (waiting) ask(waiting, prompt.title);
  else if (prompt.covers_board) ask(prompt.title, buttons[0]?.detail ?? "Choose above.");
  else ask(prompt.title, paused && !buttons.length ? "Paused." : prompt.text, prompt.rule);
  controls(extras(), buttons);
}

/** @param {Update} update */
function drawOver({ prompt }) {
  ask(prompt.title);
  const flip = () => {
    flipEnding();
    draw();
  };
  const label = viewingMap ? "What next?" : "Look at the map";
  controls([[label, "", flip], ...(isHost() ? [HOME] : []), ...extras()]);
}

function drawAway() {
  const kept = hasUnanswered() ? "Your last move will be sent again." : "The game is saved.";
  if (wasStopped()) {
    const who = isHost() ? "you start" : "the host starts";
    ask("Undercroft has been stopped", `${kept} It goes on here when ${who} Undercroft again.`);
  } else {
    const cause = isHost() ? "If Undercroft has stopped, start it again." : "Check the Wi-Fi.";
    ask("Reconnecting…", `${kept} ${cause}`);
  }
  controls([]);
}

function draw() {
  const { phase, update, picking } = session;
  const decides = phase === "ready" && isSeated() && !update?.waiting && !update?.call;
  byId("hint").toggleAttribute("disabled", !decides);
  choices.classList.toggle("waiting", phase === "busy" && !update?.busy);
  if (phase === "closed") {
    ask("The table is closed", closedBecause);
    controls(document.body.dataset.role === "guest" ? [] : [HOME]);
  } else if (phase === "away" || !update) {
    drawAway();
  } else if (picking) {
    ask(picking, "Choose on the board.");
    controls([["Cancel", "Escape", cancelPick]]);
    drawCover(update);
  } else {
    ({ busy: drawBusy, ready: drawReady, over: drawOver })[phase](update);
    drawCover(update);
  }
  // The bar never shrinks again, or the board would heave with every change of prompt.
  // Dice are the exception: they take several rows, and come but once a round.
  const passes = update?.prompt.covers_board || choices.querySelector(".faces, .pad");
  if (!passes) bar.style.minHeight = `${bar.offsetHeight}px`;
  else if (isCovered()) bar.style.removeProperty("min-height");
}

/** @param {string} reason */
export function close(reason) {
  closedBecause = reason;
  alter({ phase: "closed" });
}

watch(draw);
watchCompany(() => session.update && draw());
document.addEventListener("played", () => (moves += 1));
addEventListener("resize", () => bar.style.removeProperty("min-height"));
