// Says why something was not done, with a link to the rule.

import { byId, control, fill, html, ruleLink } from "./dom.js";

/** @import {Refusal} from "./wire.js" */

const toast = byId("toast");
let timer = 0;

/** @param {Refusal} refusal */
export function refuse({ reason, rule }) {
  const close = control({ class: "close", "aria-label": "Close" }, dismiss, "×");
  // An open dialog lies over all else.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? byId("arena")).append(toast);
  toast.hidden = false;
  fill(toast, html("p", {}, `${reason} `, ruleLink(rule)), close);
  clearTimeout(timer);
  timer = setTimeout(dismiss, 4000 + 60 * reason.length);
}

function dismiss() {
  toast.hidden = true;
}

for (const type of ["pointerenter", "focusin"]) toast.addEventListener(type, () => clearTimeout(timer));
document.addEventListener("played", dismiss);
