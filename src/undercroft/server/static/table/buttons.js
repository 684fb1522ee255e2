// The server's buttons: how one looks, and what pressing it does.

import { confirmed } from "../shared/confirm.js";
import { art, control, doubleClicks, html, keyCap, pips } from "../shared/dom.js";
import { refuse } from "../shared/toast.js";
import { say } from "../shared/words.js";
import * as popup from "./popup.js";
import { alter, play, session } from "./session.js";
import { send } from "./socket.js";

/** @import {Button} from "../shared/wire.js" */

const isDoubled = doubleClicks();

/**
 * @param {Button} button
 * @param {HTMLElement} anchor where its menu opens
 */
export async function press(button, anchor) {
  if (session.phase !== "ready") return;
  if (button.refusal) return refuse(button.refusal);
  if (button.menu.length) return popup.open(anchor, button.label, ...button.menu.map(item));
  popup.close();
  const { update } = session;
  const question = button.confirm || button.caution;
  if (question && !(await confirmed(question, button.label))) return;
  if (update !== session.update) return refuse({ rule: "", reason: say("The game has moved on.") });
  if (button.tool) alter({ tool: button });
  else if (button.page) send({ type: "browse", page: button.page });
  else play(button);
}

/**
 * @param {Button} button
 * @param {string} kind
 * @param {string} detail shown under its label
 * @param {string} tip
 */
function draw(button, kind, detail, tip) {
  const { label, key, refusal } = button;
  const attributes = {
    class: `${kind} ${button.primary && !refusal ? "primary" : ""}`,
    "aria-disabled": refusal !== null,
    "aria-haspopup": button.menu.length > 0,
    "aria-keyshortcuts": key || undefined,
    "aria-description": tip || undefined,
    "data-tip": tip || undefined,
  };
  return control(
    attributes,
    (event, node) => {
      // By a double click's second half, the same place may hold the next figure's button.
      if (!isDoubled(event)) press(button, node);
    },
    button.art && art(button.art),
    pips(button.dice),
    html(
      "span",
      {},
      html("b", {}, label),
      detail && html("small", {}, detail),
      refusal && !tip && html("small", { class: "refusal" }, refusal.reason),
    ),
    key && keyCap(key),
  );
}

/** @param {Button} button in a bar, with the rest of its words in a tip */
export function button(button) {
  return draw(button, "choice", "", button.refusal?.reason ?? button.detail);
}

/** @param {Button} button in a menu or on the cover, with all its words */
export function item(button) {
  return draw(button, "item", button.detail, "");
}
