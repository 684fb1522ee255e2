// The set-up form: a preset turns its options on and the rest off, and shows when it is in force.

import { answersOf } from "../shared/fetching.js";
import "../shared/once.js";
import "./packs.js";

const switches = [...document.querySelectorAll("input")].filter(({ name }) => /^option\./.test(name));
const presets = [...document.querySelectorAll("button")].filter((b) => "preset" in b.dataset);

/**
 * @param {HTMLElement} preset
 * @param {HTMLInputElement} option
 */
function includes(preset, option) {
  return (preset.dataset.preset ?? "").split(" ").some((name) => option.name === `option.${name}`);
}

function mark() {
  for (const preset of presets) {
    const inForce = switches.every((option) => option.checked === includes(preset, option));
    preset.setAttribute("aria-pressed", String(inForce));
  }
}

for (const preset of presets) {
  preset.addEventListener("click", () => {
    for (const option of switches) option.checked = includes(preset, option);
    mark();
  });
}
document.addEventListener("change", mark);
mark();

/** A seat goes by the name and face of whoever is chosen for it. */
function seat() {
  for (const { name, selectedOptions } of document.querySelectorAll("select")) {
    const [chair, sitter] = [document.getElementById(`chair:${name}`), selectedOptions[0]?.dataset];
    if (!chair || !sitter?.name) continue;
    chair.setAttribute("aria-label", sitter.name);
    chair.querySelector("b")?.replaceChildren(sitter.name);
    chair.querySelector("use")?.setAttribute("href", `#${sitter.art}`);
  }
}
document.addEventListener("change", seat);
addEventListener("pageshow", seat);

// Another battlefield has its own suggestions, so the form is drawn again with what was changed.
document.querySelector("select[name=quest]")?.addEventListener("change", () => {
  const form = /** @type {HTMLFormElement} */ (document.querySelector("form.setup"));
  const answers = answersOf(form);
  answers.delete("once");
  for (const { name, selectedIndex } of form.querySelectorAll("select")) {
    if (name !== "quest" && selectedIndex === 0) answers.delete(name);
  }
  location.replace(`/setup?${answers}`);
});
