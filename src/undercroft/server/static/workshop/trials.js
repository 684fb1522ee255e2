// Try it, and Weigh it. Both read the pack from the library, so they wait until it is saved.

import { panel } from "../editor/fields.js";
import { html } from "../shared/dom.js";
import { leave } from "./saved.js";

/** @param {string} action */
function tryIt(action) {
  const form = /** @type {HTMLFormElement} */ (html("form", { method: "post", action }));
  document.body.append(form);
  form.submit();
}

/** @param {string} address Each line of its reply is a firmer result. */
async function weigh(address) {
  const result = html("div", { role: "status" }, html("p", {}, "Finding a close fight…"));
  const close = html("form", { method: "dialog", class: "row" }, html("button", {}, "Close"));
  const dialog = html("dialog", { id: "weighing", "aria-label": "Weighing" }, result, close);
  const ending = new AbortController();
  dialog.addEventListener("close", () => {
    ending.abort();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  try {
    const reply = await fetch(address, { method: "POST", signal: ending.signal });
    const [reader, decoder] = [reply.body?.getReader(), new TextDecoder()];
    let text = "";
    for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
      const lines = (text + decoder.decode(read.value, { stream: true })).split("\n");
      text = lines.pop() ?? "";
      for (const line of lines) result.innerHTML = JSON.parse(line);
    }
  } catch {
    result.replaceChildren(html("p", { class: "fault" }, "Undercroft has stopped answering."));
  }
}

panel.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element && target.closest("#trials button");
  if (!(button instanceof HTMLElement) || detail > 1) return;
  const { fight, weighing } = button.dataset;
  leave(() => (fight ? tryIt(fight) : weigh(weighing ?? "")));
});
