// The fields of the panel's forms. The server writes them; this sends what their controls say.

import { byId, html } from "../shared/dom.js";
import { flush, isBehind, refused, say, send, type, view } from "./draft.js";
import { focusOn } from "./focus.js";
import { morph } from "./morph.js";

/** @import {View} from "./wire.js" */

const TYPED = "textarea, input:not([type=checkbox])";
const ARROWS_WIDTH = 18; // pixels, at the end of a number field
export const panel = byId("panel");

export function showPanel() {
  const [fresh, had] = [html("template"), panel.contains(document.activeElement)];
  const sheet = panel.querySelector(".sheet")?.id;
  fresh.innerHTML = view.panel; // the server has escaped it
  markRefused(fresh.content);
  morph(panel, fresh.content, !isBehind());
  if (panel.querySelector(".sheet")?.id !== sheet) panel.scrollTop = 0;
  if (had && !panel.contains(document.activeElement)) {
    panel.querySelector("h2")?.focus({ preventScroll: true });
  }
}

/** @param {DocumentFragment} form A field keeps what was typed in it, and says why that was refused. */
function markRefused(form) {
  for (const [path, { typed, reason }] of refused) {
    const field = /** @type {HTMLInputElement | null} */ (form.getElementById(`field:${path}`));
    if (field) {
      field.value = typed;
      field.setAttribute("aria-invalid", "true");
      // Numbers stand in a row, where there is no room for words.
      let row = field.closest(".field");
      while (row?.matches(".number:has(+ .number)")) row = row.nextElementSibling;
      row?.after(html("small", { id: `refusal:${path}`, class: "refusal", role: "alert" }, reason));
    } else {
      refused.delete(path);
      say(`What you typed was not kept. ${reason}`);
    }
  }
}

/** @param {View} shown */
function goOn({ made }) {
  if (made) focusOn(made, true);
}

panel.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { path, do: verb, value } = button.dataset;
  if (verb && detail < 2) send({ edit: { do: verb, path, value }, then: goOn });
});

/** @param {HTMLInputElement} field */
function setting(field) {
  const given = field.type === "checkbox" ? String(field.checked) : field.value;
  // A number field gives "" for what is no number, and that would mean the usual value.
  const edit = { do: "set", path: field.dataset.set, value: field.validity.badInput ? "?" : given };
  return { edit, typed: field.matches(TYPED) ? given : undefined };
}

panel.addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (field.dataset.set) (field.matches(TYPED) ? type : send)(setting(field));
});

/** @param {EventTarget | null} field An empty number steps from its usual value, not from 0. */
function prime(field) {
  const isNumber = field instanceof HTMLInputElement && field.type === "number";
  if (isNumber && !field.value && /^\d+$/.test(field.placeholder)) field.value = field.placeholder;
}

panel.addEventListener("keydown", ({ key, target }) => /^Arrow(Up|Down)$/.test(key) && prime(target));
panel.addEventListener("pointerdown", ({ target, offsetX, pointerType }) => {
  const isAtArrows = target instanceof Element && offsetX > target.clientWidth - ARROWS_WIDTH;
  if (isAtArrows && pointerType === "mouse") prime(target);
});
panel.addEventListener("focusout", flush);
panel.addEventListener("change", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (field.dataset.rekey) send({ edit: { do: "rekey", path: field.dataset.rekey, value: field.value } });
  if (!field.dataset.add || !field.value) return;
  send({ edit: { do: "add", path: field.dataset.add, value: field.value }, then: goOn });
  field.value = "";
});

// On a shut menu an arrow would add its first choice unseen.
panel.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!(target instanceof HTMLSelectElement) || !target.dataset.add) return;
  if (!key.startsWith("Arrow") || !("showPicker" in HTMLSelectElement.prototype)) return;
  event.preventDefault();
  target.showPicker();
});
