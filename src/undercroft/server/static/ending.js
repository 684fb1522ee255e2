// How the quest ended, and where the party may go next.

import { html } from "./dom.js";

/** @import {Child} from "./dom.js" */
/** @import {Ending, Prompt} from "./wire.js" */

/**
 * @param {{method?: string, action: string}} where
 * @param {Child[]} children
 */
function form(where, ...children) {
  const after = html("input", { type: "hidden", name: "after", value: document.body.dataset.game });
  return html("form", { ...where, class: "row" }, after, ...children);
}

/**
 * @param {Prompt} verdict
 * @param {Ending} ending
 */
export function endingPanel({ title, text }, { won, carries, next, others }) {
  const options = others.map(({ ref, name }) => html("option", { value: ref }, name));
  return html(
    "div",
    { class: `ending ${won ? "won" : "lost"}` },
    html("p", { class: "eyebrow" }, "The game is over"),
    html("h2", {}, title),
    html("p", { class: "story" }, text),
    form(
      { method: "post", action: "/games" },
      next &&
        html("button", { class: "primary", name: "quest", value: next.ref }, `Next: ${next.name}`),
      html("button", { class: !won && "primary" }, "Play again"),
    ),
    others.length > 0 &&
      form(
        { action: "/setup" },
        html("select", { name: "quest", "aria-label": "Another quest" }, ...options),
        html("button", {}, carries ? "Take the party there…" : "Set it up…"),
      ),
    carries && html("p", { class: "note" }, "The party goes on with whatever it has kept."),
  );
}
