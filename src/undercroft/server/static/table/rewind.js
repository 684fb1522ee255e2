// Undo, redo and "wrong dice", and the questions that wait for this device's consent.

import { byId, control, doubleClicks, html } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { company, watchCompany } from "./company.js";
import { Dialog } from "./dialogs/dialog.js";
import { post } from "./notices.js";
import { session, watch } from "./session.js";
import { commit } from "./socket.js";

/** @import {Deed, Rewind} from "../shared/wire.js" */

const dialog = new Dialog("wrong-dice", say("Wrong dice?"));
const isDoubled = doubleClicks();

let underWay = false;

/** @param {Rewind} step */
export function canRewind(step) {
  const { phase, update } = session;
  const isOpen = phase !== "away" && phase !== "closed" && !company.request;
  return isOpen && Boolean(update?.steps.includes(step));
}

/**
 * @param {Rewind} step
 * @param {string} roll the key of the dice to enter again
 */
export async function rewind(step, roll = "") {
  if (underWay || !session.update || !canRewind(step)) return;
  underWay = true;
  await commit({ type: "rewind", step, roll, revision: session.update.revision });
  underWay = false;
}

/** With several rolls since the last move, it asks which. */
export function retype() {
  if (session.update?.rolls.length === 1) return rewind("retype");
  drawRolls();
  dialog.open();
}

function drawRolls() {
  const rolls = [...(session.update?.rolls ?? [])].reverse();
  if (!rolls.length) return dialog.close();
  dialog.show(rolls, () => [
    html(
      "p",
      { class: "lead" },
      say("Which roll was entered wrongly? The latest is first. Later dice stand, if still needed."),
    ),
    ...rolls.map(({ key, title, shown }) =>
      control(
        { class: "item", name: key },
        () => (dialog.close(), rewind("retype", key)),
        html("span", {}, html("b", {}, title), html("small", {}, shown)),
      ),
    ),
  ]);
}

function drawButtons() {
  for (const step of /** @type {const} */ (["undo", "redo"])) {
    byId(step).setAttribute("aria-disabled", String(!canRewind(step)));
  }
}

/** A claim waits behind a request, which holds play up. */
function drawRequest() {
  const { request, claims } = company;
  const [claim] = claims;
  /** @type {(label: string, granted: boolean) => HTMLElement} */
  const reply = (label, granted) => {
    /** @type {Deed} */
    const deed = request
      ? { type: "consent", granted }
      : { type: "admit", device: claim.device, granted };
    // By a double click's second half, another question may stand in the same place.
    return control({ class: granted && "primary" }, (e) => isDoubled(e) || commit(deed), label);
  };
  if (request) {
    post(
      "request",
      html("p", {}, request.text),
      request.may_grant && reply(say("Allow"), true),
      request.may_refuse && reply(request.may_grant ? say("Refuse") : say("Never mind"), false),
    );
  } else if (claim) {
    post("request", html("p", {}, claim.text), reply(say("Let it in"), true), reply(say("Refuse"), false));
  } else {
    post("request");
  }
}

byId("undo").addEventListener("click", () => rewind("undo"));
byId("redo").addEventListener("click", () => rewind("redo"));
watch(drawButtons);
watch(() => dialog.isOpen && drawRolls());
watchCompany(drawButtons);
watchCompany(drawRequest);
