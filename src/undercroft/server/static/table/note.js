// A note that the referee leaves to the table, with its ready buttons. Bots wait until it is closed.

import * as board from "../board/board.js";
import * as camera from "../board/camera.js";
import { art, byId, control, html, redraw } from "../shared/dom.js";
import { say, sayCount } from "../shared/words.js";
import { company, isHost, isSeated, watchCompany } from "./company.js";
import { openCorrections } from "./dialogs/corrections.js";
import { openSteps } from "./dialogs/steps.js";
import { session, watch } from "./session.js";
import { commit, send } from "./socket.js";
import * as tale from "./tale.js";

/** @import {Child} from "../shared/dom.js" */
/** @import {Deed, Note, Offer} from "../shared/wire.js" */

const panel = byId("open-note");

/** @type {{note: number, offer: number} | null} The button for which a hero is being picked. */
let choosing = null;
let isSent = false;
let putAside = -1; // the number of the note that has made room for the board

/**
 * The second half of a double click may land on what has taken the button's place.
 * @param {Record<string, string | boolean>} attributes
 * @param {() => void} act
 * @param {Child[]} children
 */
function button(attributes, act, ...children) {
  return control(attributes, ({ detail }) => detail > 1 || isSent || act(), ...children);
}

/** @param {Deed} deed */
async function give(deed) {
  isSent = true;
  tale.dismiss();
  await commit(deed);
  [isSent, choosing] = [false, null];
  board.outline("cursor", []);
  draw();
}

/** @param {typeof choosing} now */
function choose(now) {
  choosing = now;
  draw();
}

/**
 * @param {Note} note
 * @param {Offer} ready
 * @param {number} offer its place
 */
function offered({ number: note, hero }, { label, steps, points, whom, is_draft, is_taken }, offer) {
  const change = () => openSteps(hero, { steps, note, offer });
  const press = () => (whom.length ? choose({ note, offer }) : give({ type: "tap", note, offer, figure: "" }));
  if (is_draft && !isHost()) return null;
  const main = button({ disabled: is_taken }, is_draft ? change : press, is_taken && "✓ ", label);
  const light = () => board.outline("cursor", points);
  main.addEventListener("pointerenter", light);
  main.addEventListener("focus", () => (light(), points.length && camera.show(...points)));
  for (const type of ["pointerleave", "blur"]) main.addEventListener(type, () => board.outline("cursor", []));
  const name = say("Change it first: {button}", { button: label });
  const more = isHost() && !is_taken && !is_draft && button({ "aria-label": name, title: name }, change, "…");
  return html("span", {}, main, more);
}

/** @param {Note} note */
function buttons(note) {
  const ready = choosing?.note === note.number && note.offers[choosing.offer];
  if (!choosing || !ready) return note.offers.map((each, n) => offered(note, each, n));
  const tap = { type: /** @type {const} */ ("tap"), ...choosing };
  return [
    html("p", {}, ready.label, " ", html("b", {}, say("Which hero?"))),
    ...ready.whom.map(({ key, label, art: symbol }) =>
      button({}, () => give({ ...tap, figure: key }), symbol !== "" && art(symbol), label),
    ),
    button({ class: "plain" }, () => choose(null), say("Cancel")),
  ];
}

/** @param {Note} note */
function mayClose({ attendants }) {
  const isLeft = !company.people.some(({ id, here }) => here && attendants.includes(id));
  return attendants.includes(company.you) || (isLeft && (isSeated() || isHost()));
}

/** @param {Note} note */
function footer(note) {
  const { number, is_folded, attendants, can_keep, done } = note;
  const attends = attendants.includes(company.you);
  /** @param {boolean} keep */
  const close = (keep) => () => give({ type: "close", note: number, keep });
  const keep = done.length ? say("Keep for next time") : say("Only read it next time");
  const unfold = () => send({ type: "unfold", note: number });
  return html(
    "div",
    { class: "row" },
    !attends && html("span", {}, say("Not automated: the table carries this out.")),
    attends && is_folded && button({}, unfold, say("Show it (may spoil the quest)")),
    attends && !is_folded && isHost() && button({}, () => openCorrections(note.hero), say("Correct…")),
    can_keep && button({ title: say("Closes the note, and makes this its trigger in your library") }, close(true), keep),
    mayClose(note) && button({ class: "primary" }, close(false), is_folded ? say("Go on") : say("Done")),
  );
}

function draw() {
  const note = session.update?.note;
  panel.hidden = !note;
  if (!note) return;
  const { title, text, more, done, is_secret, is_folded } = note;
  const isAside = putAside === note.number && !session.update?.waiting;
  redraw(panel, [note, isAside, choosing, mayClose(note), company.you], () => [
    html(
      "div",
      { class: "words", tabindex: 0 },
      html(
        "h2",
        {},
        title,
        is_secret && !is_folded && html("small", {}, say("Do not read it out")),
        more > 0 && html("small", {}, sayCount("{count} more follows", "{count} more follow", more)),
      ),
      text && html("p", {}, text),
    ),
    html(
      "div",
      { class: "deeds" },
      html("div", { class: "offers" }, ...buttons(note)),
      done.length > 0 && html("p", { class: "done" }, html("b", {}, say("So far:")), ` ${done.join(" ")}`),
    ),
    footer(note),
    button(
      { class: "close", "aria-label": say("Show the note"), "aria-expanded": String(!isAside) },
      () => ((putAside = isAside ? -1 : note.number), draw()),
      isAside ? "▼" : "▲",
    ),
  ]);
}

watch(draw);
watchCompany(draw);
