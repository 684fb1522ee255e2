// What the player is asked: in the bar under the board, and as cards over it.

import { button, item } from "./buttons.js";
import { byId, control, html, refill, ruleLink } from "./dom.js";
import { endingPanel } from "./ending.js";
import { hurry } from "./pace.js";
import { alter, session, watch } from "./session.js";
import { send } from "./socket.js";

/** @import {Child} from "./dom.js" */
/** @import {Button, Prompt, Update} from "./wire.js" */
/** @typedef {[label: string, key: string, act: () => void]} Own A button of the client's own. */

const MOST_PLACES = 6;

/** @type {Own} */
const HOME = ["Front page", "", () => location.assign("/")];

const [bar, asking, choices, cover] = ["prompt", "asking", "choices", "cover"].map(byId);

/** @type {Map<HTMLElement, string>} */
const showing = new Map();
let closedBecause = "";
let viewingMap = false;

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

/** @param {Own[]} own */
function controls(own, buttons = /** @type {Button[]} */ ([])) {
  part(choices, [own, buttons], () => [
    ...own.map(([label, key, act]) =>
      control(
        { class: "choice", "aria-keyshortcuts": key || undefined },
        act,
        html("b", {}, label),
        key && html("kbd", { "aria-hidden": true }, key.replace("Escape", "Esc")),
      ),
    ),
    ...buttons.map(button),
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

/** @param {Update} update */
function drawBusy({ prompt, under_orders, busy }) {
  // Just after a move the old prompt stays, dimmed: most replies come too soon to need another.
  if (!busy) return;
  ask(prompt.title, under_orders ? "On the way…" : prompt.covers_board ? "" : prompt.text);
  controls([
    under_orders
      ? ["Stop", "Escape", () => send({ type: "halt" })]
      : ["Pause", "P", () => (hurry(false), send({ type: "pause", paused: true }))],
    ["Skip", "", () => hurry(true)],
  ]);
}

/** @param {Update} update */
function drawReady({ prompt, paused, pass_to }) {
  const { tool } = session;
  if (pass_to) {
    ask(`${pass_to}'s turn`, "Pass the screen.");
    // No key and no button here, where the last player's press might land on it.
    return controls([]);
  }
  if (tool) {
    const how = tool.spans ? "Drag, or choose two points." : "Choose on the board.";
    ask(tool.label, `${tool.detail} ${how}`, tool.rule);
    return controls([["Cancel", "Escape", () => alter({ tool: null })]]);
  }
  const buttons = prompt.covers_board ? prompt.buttons.filter(inBar) : thinned(prompt.buttons);
  if (prompt.covers_board) ask(prompt.title, buttons[0]?.detail ?? "Choose above.");
  else ask(prompt.title, paused && !buttons.length ? "Paused." : prompt.text, prompt.rule);
  controls(paused ? [["Resume", "P", () => send({ type: "pause", paused: false })]] : [], buttons);
}

/** @param {Update} update */
function drawOver({ prompt }) {
  ask(prompt.title);
  const flip = () => {
    viewingMap = !viewingMap;
    draw();
  };
  controls([[viewingMap ? "What next?" : "Look at the map", "", flip], HOME]);
}

/** @param {Update} update */
function drawCover({ prompt, ending, busy, pass_to }) {
  if (pass_to) part(cover, pass_to, () => [passing(pass_to)]);
  else if (ending) part(cover, [prompt, ending], () => [endingPanel(prompt, ending)]);
  else if (prompt.covers_board && !busy) part(cover, prompt, () => [cards(prompt)]);
  const clear = ending ? viewingMap : !prompt.covers_board || session.tool !== null;
  cover.hidden = clear && !pass_to;
}

function draw() {
  const { phase, update } = session;
  byId("hint").toggleAttribute("disabled", phase !== "ready");
  choices.classList.toggle("waiting", phase === "busy" && !update?.busy);
  if (phase === "closed") {
    ask("This game cannot go on", closedBecause);
    controls([HOME]);
  } else if (phase === "away" || !update) {
    ask("Reconnecting…", "Your game is saved. If Undercroft has stopped, start it again.");
    controls([]);
  } else {
    ({ busy: drawBusy, ready: drawReady, over: drawOver })[phase](update);
    drawCover(update);
  }
  // The bar never shrinks again, or the board would heave with every change of prompt.
  // Dice are the exception: they take several rows, and come but once a round.
  const passes = update?.prompt.covers_board || choices.querySelector(".faces");
  if (!passes) bar.style.minHeight = `${bar.offsetHeight}px`;
}

/** @param {string} reason */
export function close(reason) {
  closedBecause = reason;
  alter({ phase: "closed" });
}

watch(draw);
addEventListener("resize", () => bar.style.removeProperty("min-height"));
