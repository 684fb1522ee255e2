// Asks first, before what would be regretted.

import { html } from "./dom.js";
import { say } from "./words.js";

/**
 * @param {string} question
 * @param {string} deed the label for going ahead
 * @returns {Promise<boolean>}
 */
export function confirmed(question, deed) {
  const dialog = html(
    "dialog",
    { class: "confirm", "aria-label": question },
    html("p", {}, question),
    html(
      "form",
      { method: "dialog", class: "row" },
      html("button", { autofocus: true }, say("Cancel")),
      html("button", { class: "primary", value: "yes" }, deed),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
