// What is wrong with the draft, as a list. A click on an entry goes to its place.

import * as camera from "../board/camera.js";
import { byId, control, html, refill } from "../shared/dom.js";
import { nextStage, send, view } from "./draft.js";

/** @import {Fault} from "./wire.js" */

export const list = /** @type {HTMLDetailsElement} */ (byId("problems"));
list.open = matchMedia("(min-width: 900px)").matches;

/** @param {string} level */
export function count(level) {
  return view.problems.filter((problem) => problem.level === level).length;
}

/** @param {Fault} fault */
function visit({ path, section, board, at }) {
  const look = { path, ...(section && { section }), ...(at.length > 0 && { board }) };
  send({ look, then: () => at.length && camera.show(at[0]) });
}

export function showProblems() {
  const tallies = ["error", "warning"].flatMap((level) =>
    count(level) ? [`${count(level)} ${level}${count(level) > 1 ? "s" : ""}`] : [],
  );
  const sound = nextStage() ? "Playable so far" : "✓ Ready to play";
  const verdict = count("error") ? "Not playable yet" : sound;
  const words = [verdict, ...tallies].join(" · ");
  if (byId("verdict").textContent !== words) byId("verdict").textContent = words;
  list.dataset.level = view.problems[0]?.level ?? "";
  const entries = view.problems.map((fault) =>
    control(
      { class: fault.level },
      () => visit(fault),
      html("i", { role: "img", "aria-label": fault.level }, fault.level === "error" ? "×" : "!"),
      html("span", {}, fault.about && html("b", {}, `${fault.about}: `), fault.message),
    ),
  );
  refill(byId("problem-list"), ...entries.map((entry) => html("li", {}, entry)));
}
