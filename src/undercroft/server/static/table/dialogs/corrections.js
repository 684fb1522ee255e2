// The host's dialog for putting the game right: a figure, a door, or the ending.

import { shownPage } from "../../panels/tabs.js";
import { confirmed } from "../../shared/confirm.js";
import { art, control, html } from "../../shared/dom.js";
import { refuse } from "../../shared/toast.js";
import { say } from "../../shared/words.js";
import { pickPoint } from "../pointing/pick.js";
import { alter, session, watch } from "../session.js";
import { commit, send } from "../socket.js";
import { Dialog, select } from "./dialog.js";
import { openSteps } from "./steps.js";

/** @import {Child} from "../../shared/dom.js" */
/** @import {Choice, Correctable, Correction, Subject} from "../../shared/wire.js" */
/** @import {Picked} from "../pointing/pick.js" */

const SLAY_OR_REMOVE = say("Slay counts as a kill. Remove earns no gold or points.");

const dialog = new Dialog("corrections", say("Corrections"));

/** @type {Correctable | null} */
let choices = null;
let chosen = "";
let picks = 0;
let inspected = session.update;

/** @param {string} figure the id of one to start from */
export function openCorrections(figure = "") {
  [chosen, choices, inspected] = [figure, null, session.update];
  draw();
  dialog.open();
  send({ type: "inspect" });
}

/** @param {Correctable} latest */
export function showCorrections(latest) {
  choices = latest;
  draw();
}

/** @param {Correction} correction */
function correct(correction) {
  return commit({ type: "correct", correction });
}

/**
 * Put the dialog aside until the board has given a place that will do, or the host gives up.
 * @param {string} words
 * @param {(picked: Picked) => Promise<boolean> | boolean} use
 */
async function onBoard(words, use) {
  const own = ++picks;
  dialog.close();
  alter({ picking: words, tool: null });
  let picked = await pickPoint();
  while (picked && !(await use(picked))) picked = await pickPoint();
  if (own !== picks) return; // the host has begun another, which now has the board
  alter({ picking: "" });
  if (!picked) openCorrections(chosen);
}

function pickFigure() {
  onBoard(say("Which figure?"), ({ token }) => {
    const found = Boolean(choices?.figures.some(({ id }) => id === token));
    if (found) openCorrections(token);
    else refuse({ rule: "", reason: say("No figure stands there.") });
    return found;
  });
}

/**
 * A line of the dialog, which Enter submits.
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} verb
 * @param {(value: string) => void} act
 * @param {Child} [note]
 */
function line(label, field, verb, act, note) {
  const button = html("button", { name: `do-${field.name}` }, verb);
  const title = html("span", {}, label, note && html("small", {}, note));
  const form = html("form", { class: "line" }, title, field, button);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(field.value);
  });
  return form;
}

/**
 * @param {string} name
 * @param {{value?: number, min?: number, max?: number, placeholder?: string}} range
 */
function number(name, range) {
  return html("input", { type: "number", name, "aria-label": name, required: true, ...range });
}

/**
 * @param {string} name
 * @param {Choice[]} among
 */
function menu(name, among) {
  return select(name, name, among.map(({ key, label }) => [key, label]));
}

/**
 * @param {Subject} subject
 * @param {Choice[]} goods
 */
function figurePanel({ id: figure, name, health: [left, most], gold, items, changes }, goods) {
  const move = () =>
    onBoard(say("Move {name} to where?", { name }), ({ at }) =>
      correct({ type: "MoveFigure", figure, at, page: shownPage() }),
    );
  const remove = async () => (await correct({ type: "RemoveFigure", figure })) && dialog.close();
  const slay = async () => (await setHealth("0")) && dialog.close();
  const isFoe = gold === null;
  /** @param {string} value */
  const setHealth = (value) => correct({ type: "SetHealth", figure, health: Number(value) });
  /** @param {string} value */
  const setGold = (value) => correct({ type: "GiveGold", figure, gold: Number(value) });
  /** @type {(type: "GiveItem" | "TakeItem") => (item: string) => void} */
  const hand = (type) => (item) => correct({ type, figure, item });
  /** @param {string} change */
  const adjust = (change) => correct({ type: "Adjust", figure, change });
  const purse = { min: -(gold ?? 0), placeholder: say("50, or -50") };
  const health = number(say("Health"), { value: left, min: 0, max: most });
  return html(
    "section",
    { class: "subject", "aria-label": name },
    html(
      "div",
      { class: "row" },
      html("b", {}, name),
      control({ name: "move" }, move, say("Move…")),
      isFoe && control({ name: "slay" }, slay, say("Slay")),
      control({ name: "remove" }, remove, say("Remove")),
    ),
    isFoe && html("p", { class: "lead" }, html("small", {}, SLAY_OR_REMOVE)),
    line(say("Health"), health, say("Set"), setHealth, say("{left} of {most}", { left, most })),
    gold !== null &&
      line(say("Gold"), number(say("Gold"), purse), say("Give"), setGold, say("has {gold}", { gold })),
    items &&
      goods.length > 0 &&
      line(say("Item"), menu(say("Item to give"), goods), say("Give"), hand("GiveItem")),
    items &&
      items.length > 0 &&
      line(say("Carries"), menu(say("Item to take"), items), say("Take"), hand("TakeItem")),
    changes.length > 0 && line(say("Other"), menu(say("Change"), changes), say("Apply"), adjust),
  );
}

/** @param {Correctable} choices */
function boardPanel({ kinds, endings, takes_steps }) {
  /** @type {(among: Choice[], key: string) => string} */
  const label = (among, key) => among.find((each) => each.key === key)?.label ?? key;
  /** @param {string} kind */
  const add = (kind) =>
    onBoard(say("{figure}: where?", { figure: label(kinds, kind) }), ({ at }) =>
      correct({ type: "AddFigure", kind, at, page: shownPage() }),
    );
  const door = () =>
    onBoard(say("Which door?"), ({ exact }) =>
      correct({ type: "OpenDoor", at: exact, page: shownPage() }),
    );
  /** @param {string} winner */
  const end = async (winner) => {
    const question = say("End the game now? {ending}.", { ending: label(endings, winner) });
    if (!(await confirmed(question, say("End the game")))) return;
    if (await correct({ type: "EndGame", winner: winner || null })) dialog.close();
  };
  return [
    html("h3", {}, say("The game")),
    kinds.length > 0 && line(say("Add a figure"), menu(say("Figure to add"), kinds), say("Place…"), add),
    html(
      "div",
      { class: "line" },
      html("span", {}, say("Doors")),
      control({}, door, say("Open a door…")),
    ),
    takes_steps &&
      html(
        "div",
        { class: "line" },
        html("span", {}, say("Anything else")),
        control({}, () => openSteps(chosen), say("Names, numbers, allies, terrain…")),
      ),
    endings.length > 0 && line(say("End the game"), menu(say("Ending"), endings), say("End…"), end),
  ];
}

/** @param {Subject} subject */
function portrait({ id, name, art: symbol, health, where }) {
  const choose = () => {
    chosen = chosen === id ? "" : id;
    draw();
  };
  const attributes = { name: `figure-${id}`, "aria-pressed": String(id === chosen) };
  const label = html("span", {}, name, where !== "" && html("small", {}, where));
  return control(attributes, choose, art(symbol), label, html("small", {}, health.join("/")));
}

function draw() {
  const queued = session.update?.queued ?? [];
  dialog.show([choices, chosen, queued], () => {
    if (!choices) return [html("p", { class: "lead" }, say("One moment…"))];
    const subject = choices.figures.find(({ id }) => id === chosen);
    const shown = subject ? [subject] : choices.figures;
    const another = () => ((chosen = ""), draw());
    return [
      html("p", { class: "lead" }, say("Each correction is written in the log, and can be undone.")),
      queued.length > 0 && html("p", { class: "lead off", role: "status" }, queued.join(" ")),
      html("h3", {}, say("A figure")),
      html(
        "div",
        { class: "figures" },
        ...shown.map(portrait),
        subject && control({ name: `figure-${chosen}` }, another, say("Another…")),
        control({}, pickFigure, say("Pick on the board…")),
      ),
      subject && figurePanel(subject, choices.items),
      ...boardPanel(choices),
    ];
  });
}

watch(() => {
  if (!dialog.isOpen || session.update === inspected) return;
  inspected = session.update;
  send({ type: "inspect" });
});
