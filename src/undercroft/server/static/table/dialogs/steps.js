// The host's dialog for all that a trigger can do, with the editor's own forms.

import { control, fill, html } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { StepsForm } from "../../steps/form.js";
import { pickPoint } from "../pointing/pick.js";
import { alter } from "../session.js";
import { commit, send } from "../socket.js";
import { Dialog, select } from "./dialog.js";

/** @import {Correctable, Steps} from "../../shared/wire.js" */

/** @type {Steps} */
const NONE = { effects: [], things: [] };

const dialog = new Dialog("compose", say("Do anything that a trigger can"));
const whom = select("whom", say("The hero, or the target"), []);
const spoils = html("input", { type: "checkbox" });
const fields = html("div", { class: "steps", lang: "en" });
const refusal = html("p", { class: "refusal", role: "alert" });
const go = control({ class: "primary" }, carryOut, say("Do it"));

/** @type {{note?: number, offer?: number}} */
let purpose = {};
let [figure, isSent] = ["", false];

const form = new StepsForm(fields, {
  address: `${location.pathname}/steps`,
  more: () => ({ spoils: spoils.checked }),
  pick,
  changed: () => fill(refusal, form.refusal || form.fault),
});

async function pick() {
  dialog.close();
  alter({ picking: say("Which square?"), tool: null });
  const picked = await pickPoint();
  alter({ picking: "" });
  dialog.open();
  return picked?.exact ?? null;
}

async function carryOut() {
  if (isSent) return;
  isSent = true;
  await form.settled();
  const { steps } = form;
  const isSound = !form.refusal && !form.fault;
  if (isSound && (await commit({ type: "correct", correction: { type: "CarryOut", steps, figure, ...purpose } }))) {
    dialog.close();
    await form.put(() => NONE);
  }
  isSent = false;
}

/**
 * @param {string} chosen the id of the figure to start from
 * @param {{steps: Steps, note: number, offer: number}} [button] a ready one, to be changed first
 */
export function openSteps(chosen, button) {
  // What was being written stays, unless it was a button's.
  const given = button?.steps ?? (purpose.note === undefined ? null : NONE);
  form.put((steps) => given ?? steps, false);
  [figure, purpose] = [chosen, button ? { note: button.note, offer: button.offer } : {}];
  dialog.open();
  send({ type: "inspect" });
}

/** @param {Correctable} choices */
export function offerFigures({ figures }) {
  /** @type {[string, string][]} */
  const every = figures.map(({ id, name, where }) => [id, where ? `${name} (${where})` : name]);
  const options = select("", "", [["", say("The hero whose turn it is")], ["party", say("Every hero")], ...every], figure);
  fill(whom, ...options.children);
  whom.value = figure;
}

whom.addEventListener("change", () => (figure = whom.value));
spoils.addEventListener("change", () => form.put((steps) => steps, false));
dialog.show(null, () => [
  html("label", { class: "habit" }, say("The hero, or the target"), whom),
  fields,
  html("label", { class: "tick" }, spoils, say("Offer the quest's own monsters and items too (may spoil it)")),
  html("div", { class: "row last" }, refusal, go),
]);
