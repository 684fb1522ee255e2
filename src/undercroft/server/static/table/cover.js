// What takes the board's place: cards to choose among, a screen to be passed on, or the ending.

import { byId, cited, control, html, redraw } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { item } from "./buttons.js";
import { deck, isDraw } from "./call.js";
import { isWatcher } from "./company.js";
import { endingPanel } from "./ending.js";
import { session } from "./session.js";
import { send } from "./socket.js";

/** @import {Button, Call, Prompt, Update} from "../shared/wire.js" */

const cover = byId("cover");

export let viewingMap = false;

/** Put the ending aside, to look at the map; or bring it back. */
export function flipEnding() {
  viewingMap = !viewingMap;
}

export function isCovered() {
  return !cover.hidden;
}

/** @param {Button} button Whether it stays in the bar when the rest are laid out as cards. */
export function inBar({ primary, key }) {
  return primary || key === "Space";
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
    cited(text, rule),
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
  const words = cited(call.text, call.rule);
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
    html("p", { class: "eyebrow" }, say("Pass the screen")),
    html("h2", {}, name),
    html("p", { class: "story" }, say("What comes next is secret. Everyone else, look away.")),
    html("div", { class: "row" }, control({ class: "primary" }, uncover, say("I have the screen"))),
  );
}

/** @param {Update} update */
export function drawCover({ prompt, ending, busy, pass_to, call }) {
  const spread = call ? isDraw(call) : prompt.covers_board && prompt.buttons.length > 0;
  if (pass_to) redraw(cover, pass_to, () => [passing(pass_to)]);
  else if (ending) redraw(cover, [prompt, ending], () => [endingPanel(prompt, ending)]);
  else if (spread && call) redraw(cover, call, () => [drawnCard(call)]);
  else if (spread && !busy) redraw(cover, prompt, () => [cards(prompt)]);
  // While the bot chooses, the cards stay up for the next choice.
  const stays = busy && prompt.covers_board && !cover.hidden && !isWatcher();
  const clear = ending ? viewingMap : !(spread || stays) || session.tool !== null;
  cover.hidden = (clear || session.picking !== "") && !pass_to;
}
