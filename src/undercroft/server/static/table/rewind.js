// Undo, redo and "wrong dice", and the question that they may put to an opponent.

import { byId, control, html } from "../shared/dom.js";
import { company, watchCompany } from "./company.js";
import { post } from "./notices.js";
import { session, watch } from "./session.js";
import { commit } from "./socket.js";

/** @import {Rewind} from "../shared/wire.js" */

let underWay = false;

/** @param {Rewind} step */
export function canRewind(step) {
  const { phase, update } = session;
  const isOpen = phase !== "away" && phase !== "closed" && !company.request;
  return isOpen && Boolean(update?.steps.includes(step));
}

/** @param {Rewind} step */
export async function rewind(step) {
  if (underWay || !session.update || !canRewind(step)) return;
  underWay = true;
  await commit({ type: "rewind", step, revision: session.update.revision });
  underWay = false;
}

function drawButtons() {
  for (const step of /** @type {const} */ (["undo", "redo"])) {
    byId(step).setAttribute("aria-disabled", String(!canRewind(step)));
  }
}

function drawRequest() {
  const { request } = company;
  if (!request) return post("request");
  /** @type {(label: string, granted: boolean) => HTMLElement} */
  const reply = (label, granted) =>
    control({ class: granted && "primary" }, () => commit({ type: "consent", granted }), label);
  post(
    "request",
    html("p", {}, request.text),
    request.may_grant && reply("Allow", true),
    request.may_refuse && reply(request.may_grant ? "Refuse" : "Never mind", false),
  );
}

byId("undo").addEventListener("click", () => rewind("undo"));
byId("redo").addEventListener("click", () => rewind("redo"));
watch(drawButtons);
watchCompany(drawButtons);
watchCompany(drawRequest);
