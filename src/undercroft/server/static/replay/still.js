// Draws one still of a replay, and acts out the lines that lead to it.

import * as board from "../board/board.js";
import * as camera from "../board/camera.js";
import { perform } from "../board/effects.js";
import { setGridless } from "../board/grain.js";
import { head, makeRoomFor, showAims } from "../panels/party.js";
import { showTabs } from "../panels/tabs.js";
import { byId, fill, html, pips } from "../shared/dom.js";

/** @import {Aim, Box, Cue, Page, Piece, Point, Sheet} from "../shared/wire.js" */

/**
 * @typedef {object} Still
 * @property {Omit<Piece, "before">[]} pieces
 * @property {Box} bounds
 * @property {Point | null} focus
 * @property {Sheet[]} sheets
 * @property {Aim[]} aims
 * @property {string} stage
 * @property {string} title
 * @property {Page[]} pages
 * @property {boolean} gridless
 */

/** @param {Sheet} sheet */
function panel(sheet) {
  const chips = sheet.tags.map(({ kind, label, detail, dice }) =>
    html("span", { class: `tag ${kind}`, title: detail || undefined }, pips(dice), label),
  );
  return html(
    "article",
    { class: `sheet ${sheet.status && "out"}`, "aria-current": String(sheet.active) },
    html("div", { class: "head" }, ...head(sheet)),
    chips.length > 0 && html("div", { class: "tags" }, ...chips),
  );
}

/**
 * @param {Still} still
 * @param {(page: string) => void} browse
 */
export function show(still, browse) {
  const { pages, sheets, aims } = still;
  if (showTabs(pages, browse)) camera.cut();
  setGridless(still.gridless);
  board.replace(still.pieces);
  camera.follow(still.bounds, still.focus);
  camera.survey();
  byId("stage").textContent = still.stage;
  byId("caption").textContent = still.title;
  makeRoomFor(sheets);
  const heroesFirst = sheets.toSorted((a, b) => Number(!a.seat) - Number(!b.seat));
  fill(byId("sheets"), ...(document.body.dataset.eyes ? heroesFirst : sheets).map(panel));
  showAims(aims);
}

/**
 * Only whole actions are saved, so a figure that has walked is left there by hand.
 * @param {Cue} cue
 */
export async function act(cue) {
  const [token, end] = [board.find(cue.actor), cue.points.at(-1)];
  const acted = perform(cue);
  if (cue.kind === "move" && token && end) board.shift(token, end);
  await acted;
}
