// A form with `data-confirm` is sent only once that question is answered.

import { confirmed } from "../shared/confirm.js";
import { say } from "../shared/words.js";

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.confirm) return;
  event.preventDefault();
  if (await confirmed(form.dataset.confirm, say("Delete"))) form.submit();
});
