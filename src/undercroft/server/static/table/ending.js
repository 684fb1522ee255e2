// How the quest ended, and where the party may go next.

import { html } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { isHost } from "./company.js";

/** @import {Child} from "../shared/dom.js" */
/** @import {Ending, Onward, Prompt, Surprise} from "../shared/wire.js" */

/**
 * @param {{method?: string, action: string}} where
 * @param {Child[]} children
 */
function form(where, ...children) {
  const after = html("input", { type: "hidden", name: "after", value: document.body.dataset.game });
  return html("form", { ...where, class: "row" }, after, ...children);
}

/**
 * @param {Surprise} surprise
 * @param {boolean} leads
 */
function surpriseButton({ again, ...choices }, leads) {
  const wish = Object.entries(choices);
  return form(
    { method: "post", action: "/surprise" },
    ...wish.map(([name, value]) => html("input", { type: "hidden", name, value })),
    html("button", { class: leads && "primary" }, again ? say("Another surprise") : say("Surprise me")),
  );
}

/** @param {Onward[]} ways */
function forkPanel(ways) {
  const buttons = ways.map(({ ref, name, text }) =>
    html("button", { name: "quest", value: ref }, html("b", {}, name), html("span", {}, text)),
  );
  return html(
    "div",
    { class: "fork" },
    html("h3", {}, say("Which way does the party go?")),
    form({ method: "post", action: "/games" }, ...buttons),
  );
}

/** @param {Ending} ending */
function onward({ won, carries, next, fork, others, surprise, begun }) {
  const options = others.map(({ ref, name }) => html("option", { value: ref }, name));
  const games = { method: "post", action: "/games" };
  const leads = won && !next && !fork.length && !begun && Boolean(surprise?.again);
  const another = surprise && surpriseButton(surprise, leads);
  const sequel =
    next &&
    html(
      "button",
      { class: "primary", name: "quest", value: next.ref },
      say("Next: {quest}", { quest: next.name }),
    );
  const resume =
    begun &&
    html(
      "a",
      { class: "button primary", href: `/games/${begun.ref}` },
      say("Go on with {quest}", { quest: begun.name }),
    );
  return [
    fork.length > 0 && forkPanel(fork),
    next?.text && html("p", { class: "story" }, next.text),
    html(
      "div",
      { class: "row" },
      resume || (leads ? another : sequel && form(games, sequel)),
      form(games, html("button", { class: !won && !begun && !next && !fork.length && "primary" }, say("Play again"))),
      !leads && another,
    ),
    others.length > 0 &&
      form(
        { action: "/setup" },
        html("select", { name: "quest", "aria-label": say("Another quest") }, ...options),
        html("button", {}, carries ? say("Take the party there…") : say("Set it up…")),
      ),
  ];
}

/**
 * @param {Prompt} verdict
 * @param {Ending} ending
 */
export function endingPanel({ title, text }, ending) {
  const replay = html("a", { href: `${location.pathname}/replay` }, say("Watch the replay"));
  const follow = say("If the host goes on to another game, this screen follows.");
  return html(
    "div",
    { class: `ending ${ending.won ? "won" : ending.drawn ? "drawn" : "lost"}` },
    html("p", { class: "eyebrow" }, say("The game is over")),
    html("h2", {}, title),
    html("p", { class: "story" }, text),
    ending.fate && html("p", { class: "fate" }, ending.fate),
    ...(isHost() ? onward(ending) : [html("p", { class: "note" }, follow)]),
    ending.kept.length > 0 &&
      html("ul", { class: "kept" }, ...ending.kept.map((each) => html("li", {}, each))),
    html("p", { class: "note" }, replay),
  );
}
