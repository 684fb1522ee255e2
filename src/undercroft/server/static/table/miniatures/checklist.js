// An errand on the screen: its list in the prompt's place, and its numbers pinned on the board.

import * as board from "../../board/board.js";
import * as camera from "../../board/camera.js";
import { art, byId, control, doubleClicks, html, keyCap, refill, svg } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import * as pins from "./pins.js";

/** @import {Point, Instruction} from "../../shared/wire.js" */

const VERBS = {
  take: say("Take off"),
  move: say("Move"),
  swap: say("Change to"),
  put: say("Put down"),
};

const panel = byId("errand");

/** @type {(() => void) | null} */
let tick = null;
const isDoubled = doubleClicks();

/**
 * Where these steps are on the whole of a printed board.
 * @param {string} markup
 * @param {Instruction[]} steps
 */
function locator(markup, steps) {
  const plan = board.parse({ svg: markup });
  for (const { at } of steps) if (at) plan.append(svg("circle", { cx: at[0], cy: at[1], r: 0.55 }));
  return html("div", { class: "plan", role: "img", "aria-label": say("Where on the whole board") }, plan);
}

/**
 * @param {Instruction} step
 * @param {number} n from 0
 */
function entry({ verb, what, where, art: symbol, at }, n) {
  return html(
    "li",
    { class: verb },
    html("i", { class: !at && "blank" }, String(n + 1)),
    symbol ? art(symbol) : html("span", { class: "art" }),
    html(
      "span",
      {},
      html("em", {}, `${VERBS[verb]} `),
      html("b", {}, what),
      where && html("small", {}, ` ${where}`),
    ),
  );
}

/**
 * @param {SVGGraphicsElement} node
 * @returns {Point[]}
 */
function extent(node) {
  if (node.matches(".ghost")) return [board.centre(node)];
  const { x, y, width, height } = node.getBBox();
  return [0, 1].map((n) => [(x + n * width) / board.UNIT, (y + n * height) / board.UNIT]);
}

/** @param {Instruction} step */
function single({ verb, what, where, art: symbol }) {
  const words = html("h2", {}, what, where && ": ", where && html("b", {}, where));
  const eyebrow = html("p", { class: "eyebrow" }, VERBS[verb]);
  return html("div", { class: "single" }, symbol && art(symbol), html("div", {}, eyebrow, words));
}

/**
 * @param {Instruction[]} steps
 * @param {{isWhole: boolean, plan: string}} parts
 * @param {() => void} done
 */
export function show(steps, { isWhole, plan }, done) {
  const title = isWhole ? say("Set out the table like this") : say("On the table");
  const list = html("ol", { class: isWhole && "whole", tabindex: 0, "aria-label": title }, ...steps.map(entry));
  const many = html("div", { class: "many" }, html("h2", {}, title), list);
  const button = control(
    { class: "primary", "aria-keyshortcuts": "Space" },
    (event) => isDoubled(event) || done(), // the next errand's button is in the same place
    say("Done"),
    keyCap("Space"),
  );
  tick = done;
  refill(panel, plan && locator(plan, steps), steps.length > 1 ? many : single(steps[0]), button);
  panel.hidden = false;
  const isLone = steps.length === 1 && steps[0].verb === "move";
  const drawn = steps.flatMap((step) => step.drawn.map((markup) => board.parse({ svg: markup })));
  pins.show(drawn, isLone ? [] : steps);
  camera.frame([...drawn.flatMap(extent), ...steps.flatMap(({ at }) => (at ? [at] : []))]);
}

export function hide() {
  tick = null;
  refill(panel);
  panel.hidden = true;
  pins.show([], []);
  camera.frame([]);
}

// Before keys.js, whose Space would press a button of the prompt that this covers.
addEventListener(
  "keydown",
  (event) => {
    if (!tick || ![" ", "Enter"].includes(event.key) || !(event.target instanceof Element)) return;
    if (event.target.closest("button, a, dialog, input, select")) return;
    event.stopPropagation();
    event.preventDefault();
    if (!event.repeat) tick();
  },
  { capture: true },
);
