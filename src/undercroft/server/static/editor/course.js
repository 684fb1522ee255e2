// The stages of a first draft, as a row of buttons. It is not shown for one that has them all.

import { byId, control, html, refill } from "../shared/dom.js";
import { nextStage, send, view } from "./draft.js";
import { focusOn } from "./focus.js";
import { take } from "./hand.js";

/** @import {Stage} from "./wire.js" */

const row = byId("course");

/**
 * @param {Stage} stage
 * @param {MouseEvent} event
 */
function begin({ tool, field }, { detail }) {
  take(tool || "select");
  if (field) send({ look: { section: "", path: "" }, then: () => focusOn(field, true) });
  else if (!detail) byId("board").focus(); // by keyboard
}

export function showCourse() {
  row.hidden &&= !nextStage(); // once shown it stays, so that the map does not jump
  const buttons = view.stages.map((stage, n) =>
    control(
      {
        "aria-current": stage === nextStage() ? "step" : "false",
        class: stage.done ? "done" : "",
      },
      (event) => begin(stage, event),
      html("i", { "aria-hidden": stage.done }, stage.done ? "✓" : String(n + 1)),
      stage.label,
      stage.done && html("span", { class: "spoken" }, ", done"),
    ),
  );
  refill(row, ...buttons);
}
