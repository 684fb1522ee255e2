// The keyboard: a cursor on the map, and shortcuts for what is selected.

import { find, outline } from "../board/board.js";
import * as camera from "../board/camera.js";
import { gridless, middle as snapped } from "../board/grain.js";
import { ARROWS, zooming } from "../board/steering.js";
import { byId, clamp } from "../shared/dom.js";
import { send, view } from "./draft.js";
import * as hand from "./hand.js";
import { middle, selected, sketch, under } from "./map.js";

/** @import {Point} from "../shared/wire.js" */

const STEP = Number(document.body.dataset.step);
const LEAN = 0.3; // the way it last moved, so that a door goes in the wall ahead

const board = byId("board");
const zoomKeys = zooming(() => camera.overview(view.bounds));
/** @type {Point | undefined} */
let cursor;
/** @type {Point} */
let aim = [0, 0];

/** @param {Point} by */
function walk([dx, dy]) {
  const [left, top, width, height] = view.bounds;
  const [x, y] = cursor ?? snapped([Math.round(camera.centre()[0]), Math.round(camera.centre()[1])]);
  cursor = [
    clamp(x + dx * STEP, left + 0.5, left + width - 0.5),
    clamp(y + dy * STEP, top + 0.5, top + height - 0.5),
  ];
  aim = gridless ? cursor : [cursor[0] + dx * LEAN, cursor[1] + dy * LEAN];
  outline("cursor", [cursor]);
  camera.show(cursor);
  sketch(hand.using([aim]));
  const titles = under(aim).map(({ path }) => find(path)?.querySelector("title")?.textContent);
  const place = gridless ? cursor : cursor.map(Math.floor);
  byId("spoken").textContent = [place.join(", "), ...titles.filter(Boolean)].join(": ");
}

/** @param {Point} by */
function nudge([dx, dy]) {
  const handle = selected();
  if (!handle) return undefined;
  const [x, y] = middle(handle);
  return { do: "move", path: handle.path, start: [x, y], end: [x + dx * STEP, y + dy * STEP] };
}

/** @param {string} selector */
function focusFirst(selector) {
  const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
  [...all].find((node) => node.checkVisibility())?.focus();
}

function turning() {
  return selected()?.turns ? { do: "turn", path: selected()?.path } : undefined;
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function meaning({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  const letter = key.toLowerCase();
  const isTyping = target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");
  if (key === "Escape") return isTyping ? () => board.focus() : hand.putDown;
  if (isTyping || altKey) return undefined;
  if (ctrlKey || metaKey) {
    const travel = letter === "y" || shiftKey ? "redo" : "undo";
    return "zy".includes(letter) ? () => send({ travel }) : undefined;
  }
  if (target === board && key in ARROWS) {
    return shiftKey ? () => send({ edit: () => nudge(ARROWS[key]) }) : () => walk(ARROWS[key]);
  }
  if (target === board && (key === "Enter" || key === " ")) {
    return cursor ? () => hand.press(aim) : () => walk([0, 0]);
  }
  const remove = () => send({ edit: () => hand.removing(selected()?.owner ?? view.looking.path) });
  /** @type {Record<string, () => void>} */
  const plain = {
    delete: remove,
    backspace: remove,
    r: () => send({ edit: turning }),
    t: () => focusFirst("#tools [tabindex='0']"),
    m: () => board.focus(),
    d: () => focusFirst("#panel .sheet .field :is(input, textarea, select, button)"),
    ...zoomKeys,
  };
  return plain[letter];
}

document.addEventListener("keydown", (event) => {
  const act = view && event.key && meaning(event);
  if (!act) return;
  event.preventDefault();
  act();
});
board.addEventListener("focus", () => {
  if (!view || !board.matches(":focus-visible")) return;
  if (cursor) outline("cursor", [cursor]);
  else walk([0, 0]);
});
board.addEventListener("blur", () => outline("cursor", []));
board.addEventListener("pointerdown", () => outline("cursor", []));
