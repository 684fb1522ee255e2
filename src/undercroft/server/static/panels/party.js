// The party's panel, as the table and the replay both draw it: the goal, and the head of a sheet.

import { art, byId, fill, html, spoken } from "../shared/dom.js";
import { say } from "../shared/words.js";

/** @import {Aim, Sheet} from "../shared/wire.js" */

const MOST_PIPS = 12;
const CROWD = 12;
const AIM_NOTES = { open: "", met: say("Done"), failed: say("Failed") };

/** @param {Aim[]} aims */
export function showAims(aims) {
  byId("goals").hidden = aims.length === 0;
  fill(
    byId("aims"),
    ...aims.map(({ text, status }) =>
      html("li", { class: status }, `${text} `, AIM_NOTES[status] && html("b", {}, AIM_NOTES[status])),
    ),
  );
}

/**
 * @param {Sheet[]} sheets
 * @returns {boolean} whether they are so many that each is drawn smaller
 */
export function makeRoomFor(sheets) {
  return byId("sheets").classList.toggle("crowded", sheets.length >= CROWD);
}

/** @param {Sheet} sheet */
export function gauge({ health: [now, most] }) {
  const length = Math.min(most, MOST_PIPS);
  const lit = Math.ceil((now / most) * length);
  const each = Array.from({ length }, (_, n) => html("i", { class: n < lit && "lit" }));
  return html("span", { class: "gauge", "aria-hidden": true }, ...each);
}

/** @param {Sheet} sheet A game master has no health to show. */
export function tally({ health }) {
  return health[1] ? health.join("/") : "";
}

const LONG_WORD = /\S{10}|[^\sil]{9}/; // wider than the room beside the health

/** @param {Sheet} sheet What its head holds. */
export function head(sheet) {
  return [
    art(sheet.art),
    html("b", LONG_WORD.test(sheet.name) ? { class: "long" } : {}, sheet.name),
    html("span", { class: "health" }, tally(sheet) && spoken(`${say("Health")} `), tally(sheet)),
    gauge(sheet),
    html("small", {}, sheet.status || sheet.line),
  ];
}
