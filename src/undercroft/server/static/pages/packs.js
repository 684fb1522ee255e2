// A pack brings its own heroes and choices, so a form is drawn again when one is switched.

import { answersOf } from "../shared/fetching.js";

/** @type {NodeListOf<HTMLInputElement>} */
const switches = document.querySelectorAll("input[data-pack]");
for (const pack of switches) {
  pack.addEventListener("change", () => {
    const form = /** @type {HTMLFormElement} */ (pack.form);
    const answers = answersOf(form);
    const own = `${pack.name.replace("pack.", "")}:`;
    answers.delete("once");
    for (const { name, value } of form.querySelectorAll("select")) {
      if (name !== "quest" && value.includes(own)) answers.delete(name);
    }
    const page = form.classList.contains("playtest") ? "/playtest" : "/setup";
    location.replace(`${page}?${answers}#${pack.name}`);
  });
  if (location.hash === `#${pack.name}`) {
    pack.scrollIntoView({ block: "center" });
    pack.focus();
  }
}
