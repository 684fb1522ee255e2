// What the player is asked: in the bar under the board, and as cards over it.

import { hurry } from "../board/pace.js";
import { byId, control, html, refill, ruleLink } from "../shared/dom.js";
import { button, item } from "./buttons.js";
import { deck, dicePad, enter, isDraw } from "./call.js";
import { absentee, company, isHost, isInPlay, isSeated, isWatcher, watchCompany } from "./company.js";
import { openSeats } from "./dialogs/seats.js";
import { endingPanel } from "./ending.js";
import { cancelPick } from "./pointing/pick.js";
import { canRewind, rewind } from "./rewind.js";
import { alter, session, watch } from "./session.js";
import { commit, hasUnanswered, send, wasStopped } from "./socket.js";

/** @import {Child} from "../shared/dom.js" */
/** @import {Button, Call, Prompt, Update} from "../shared/wire.js" */
/** @typedef {[label: string, key: string, act: () => void, aside?: boolean]} Own */

const MOST_PLACES = 6;

/** @type {Own} */
const HOME = ["Front page", "", () => location.assign("/")];
/** @type {Own} */
const RESUME = ["Resume", "P", () => send({ type: "pause", paused: false })];
/** @type {Own} */
const WRONG_DICE = ["Wrong dice?", "", () => rewind("retype"), true];

const [bar, asking, choices, cover] = ["prompt", "asking", "choices", "cover"].map(byId);

/** @type {Map<HTMLElement, string>} */
const showing = new Map();
let closedBecause = "";
let viewingMap = false;
let moves = 0; // two calls for dice may be alike, and each begins with an empty tray

/**
 * Redraw a part only when it differs, so that a press on it is not lost nor its words read twice.
 * @param {HTMLElement} node
 * @param {unknown} source
 * @param {() => Child[]} children
 */
function part(node, source, children) {
  const key = JSON.stringify(source);
  if (showing.get(node) !== key) refill(node, ...children());
  showing.set(node, key);
}

/** @param {string} title */
function ask(title, text = "", rule = "") {
  part(asking, [title, text, rule], () => [
    html("h2", {}, title),
    (text || rule) && html("p", {}, `${text} `, ruleLink(rule)),
  ]);
}

/**
 * @param {Own[]} own
 * @param {Button[]} buttons
 * @param {Call | null} call
 */
function controls(own, buttons = [], call = null) {
  part(choices, [own, buttons, call && [call, moves, session.update?.revision]], () => [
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

/** @param {Button} button */
function inBar({ primary, key }) {
  return primary || key === "Space";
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

/** @param {Prompt} prompt */
function cards({ title, text, rule, buttons }) {
  const loose = buttons.filter((each) => !inBar(each) && !each.menu.length);
  /** @param {Button[]} group */
  const grid = (group) => html("div", { class: "cards" }, ...group.map(item));
  return html(
    "div",
    { class: "spread" },
    html("h2", {}, title),
    html("p", {}, `${text} `, ruleLink(rule)),
    loose.length > 0 && grid(loose),
    ...buttons
      .filter((each) => !inBar(each) && each.menu.length)
      .flatMap(({ label, detail, menu }) => [
        html("h3", {}, label, detail && html("small", {}, detail)),
        grid(menu),
      ]),
  );
}

/** @param {Call} call */
function drawnCard(call) {
  const words = html("p", {}, `${call.text} `, ruleLink(call.rule));
  return html("div", { class: "spread deck" }, html("h2", {}, call.title), words, deck(call));
}

function uncover() {
  send({ type: "uncover" });
}

/** @param {string} name */
function passing(name) {
  return html(
    "div",
    { class: "ending" },
    html("p", { class: "eyebrow" }, "Pass the screen"),
    html("h2", {}, name),
    html("p", { class: "story" }, "What comes next is secret. Everyone else, look away."),
    html("div", { class: "row" }, control({ class: "primary" }, uncover, "I have the screen")),
  );
}

/** The client's own buttons, which stand before the game's. */
function extras() {
  /** @type {Own[]} */
  const own = [];
  const { update } = session;
  const isRoom = company.places.some(({ free, is_down }) => free && !is_down);
  if (!isHost() && !update?.ending && (!isSeated() || (!isInPlay() && isRoom && update?.waiting))) {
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
    viewingMap = !viewingMap;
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

/** @param {Update} update */
function drawCover({ prompt, ending, busy, pass_to, call }) {
  const spread = call ? isDraw(call) : prompt.covers_board && prompt.buttons.length > 0;
  if (pass_to) part(cover, pass_to, () => [passing(pass_to)]);
  else if (ending) part(cover, [prompt, ending], () => [endingPanel(prompt, ending)]);
  else if (spread && call) part(cover, call, () => [drawnCard(call)]);
  else if (spread && !busy) part(cover, prompt, () => [cards(prompt)]);
  // While the machine chooses, the cards stay up for the next choice.
  const stays = busy && prompt.covers_board && !cover.hidden && !isWatcher();
  const clear = ending ? viewingMap : !(spread || stays) || session.tool !== null;
  cover.hidden = (clear || session.picking !== "") && !pass_to;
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
  else if (!cover.hidden) bar.style.removeProperty("min-height");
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
