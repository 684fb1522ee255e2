// One of the questions that a friend answers before a quest is played. Each change is saved at once.

import { confirmed } from "../shared/confirm.js";
import { byId, control, fill, redraw, svg } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { StepsForm } from "./form.js";

/** @import {Offer, Point, Steps} from "../shared/wire.js" */

/** @type {{query: {key: string, at: Point | null, offers: Offer[], answer: Steps | null}}} */
const { query } = JSON.parse(document.body.dataset.asked ?? "");
const map = /** @type {SVGSVGElement} */ (document.querySelector("#map"));
const [corner, unit] = [map.getAttribute("viewBox") ?? "", Number(map.dataset.unit)];

let reads = query.answer?.effects.length === 0;
/** @type {((at: Point | null) => void) | null} */
let picked = null;

const form = new StepsForm(byId("steps"), {
  address: location.pathname,
  more: (save) => ({ key: query.key, save, reads }),
  pick,
  changed: draw,
});

/** @returns {Promise<Point | null>} */
function pick() {
  picked?.(null);
  fill(byId("picking"), say("Tap the square on the map."));
  map.classList.add("picking");
  byId("corner").scrollIntoView({ block: "nearest" });
  return new Promise((resolve) => (picked = resolve));
}

/** @param {Point | null} at */
function give(at) {
  picked?.(at);
  picked = null;
  fill(byId("picking"));
  map.classList.remove("picking");
}

map.addEventListener("click", ({ clientX, clientY }) => {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM()?.inverse());
  give([x / unit, y / unit]);
});
addEventListener("keydown", ({ key }) => key === "Escape" && give(null));

document.getElementById("whole")?.addEventListener("click", ({ currentTarget }) => {
  const isWhole = map.getAttribute("viewBox") === corner;
  map.setAttribute("viewBox", isWhole ? (map.dataset.whole ?? "") : corner);
  /** @type {Element} */ (currentTarget).setAttribute("aria-pressed", String(isWhole));
});

/**
 * @param {Offer} offer
 * @param {Steps} steps
 */
function placeOf({ steps: { effects: [own] }, is_draft }, { effects }) {
  /** @param {Record<string, unknown>} effect */
  const mark = (effect) => JSON.stringify(is_draft ? [effect.do, effect.at] : effect);
  return effects.findIndex((each) => mark(each) === mark(own));
}

/** @param {Offer} offer */
function toggle(offer) {
  form.put((steps) => {
    const place = placeOf(offer, steps);
    const others = steps.effects.filter((_, n) => n !== place);
    return { ...steps, effects: place < 0 ? [...others, ...offer.steps.effects] : others };
  });
}

/**
 * @param {unknown} value
 * @returns {Point[]} the middles of the squares that it names
 */
function squaresIn(value) {
  if (typeof value !== "object" || !value) return [];
  const isSquare = Array.isArray(value) && value.length === 2 && value.every(Number.isInteger);
  return isSquare ? [[value[0] + 0.5, value[1] + 0.5]] : Object.values(value).flatMap(squaresIn);
}

/** @type {(kind: string) => (at: Point) => SVGElement} */
const ring = (kind) => ([x, y]) => svg("circle", { class: kind, cx: x * unit, cy: y * unit, r: 0.62 * unit });

const isUnsaved = () => Boolean(form.fault || form.refusal);

function draw() {
  const { steps } = form;
  reads &&= form.isBehind || steps.effects.length === 0;
  const isAnswered = reads || steps.effects.length > 0;
  const pressed = query.offers.map((offer) => placeOf(offer, steps) >= 0);
  redraw(byId("offers"), pressed, () =>
    query.offers.map((offer, n) =>
      control({ "aria-pressed": String(pressed[n]) }, ({ detail }) => detail > 1 || toggle(offer), offer.label),
    ),
  );
  byId("reads").setAttribute("aria-pressed", String(reads));
  fill(byId("rings"), query.at && ring("asked")(query.at), ...squaresIn(steps.effects).map(ring("named")));
  fill(byId("refusal"), form.refusal || form.fault);
  const saved = isUnsaved() ? say("Not saved yet") : isAnswered ? say("Saved") : say("Left to the table");
  fill(byId("saved"), form.isBehind ? say("Saving…") : saved);
  fill(byId("next"), isAnswered ? say("Next") : say("Skip"));
  byId("next").classList.toggle("primary", isAnswered);
}

byId("reads").addEventListener("click", ({ detail }) => {
  if (detail > 1) return;
  reads = !reads;
  form.put(() => ({ effects: [], things: [] }));
});

for (const link of document.querySelectorAll("footer a")) {
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    if (event instanceof MouseEvent && event.detail > 1) return;
    await form.settled();
    const question = say("Your last change is not saved. Go on without it?");
    if (!isUnsaved() || (await confirmed(question, say("Go on")))) location.assign(link.getAttribute("href") ?? "");
  });
}

// A page that the browser has kept may show an answer that has since been changed.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.addEventListener("visibilitychange", () => form.settled());
form.put((none) => query.answer ?? none, false);
draw();
