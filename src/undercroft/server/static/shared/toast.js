// Says why something was not done, with a link to the rule.

import { byId, cited, control, fill } from "./dom.js";
import { say } from "./words.js";

/** @import {Refusal} from "./wire.js" */

const toast = byId("toast");
let [timer, lasts] = [0, 0];

/** @param {Refusal} refusal */
export function refuse({ reason, rule }) {
  const close = control({ class: "close", "aria-label": say("Close") }, dismiss, "×");
  // An open dialog lies over all else.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? byId("arena")).append(toast);
  toast.hidden = false;
  fill(toast, cited(reason, rule), close);
  lasts = 4000 + 60 * reason.length;
  countDown();
}

function countDown() {
  clearTimeout(timer);
  timer = setTimeout(dismiss, lasts);
}

export function dismiss() {
  toast.hidden = true;
}

for (const type of ["pointerenter", "focusin"]) toast.addEventListener(type, () => clearTimeout(timer));
for (const type of ["pointerleave", "focusout"]) toast.addEventListener(type, countDown);
document.addEventListener("played", dismiss);
