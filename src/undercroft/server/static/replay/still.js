// Draws one still of a replay, and acts out the lines that lead to it.

import * as board from "../board/board.js";
import * as camera from "../board/camera.js";
import { perform } from "../board/effects.js";
import { setGridless } from "../board/grain.js";
import { art, byId, control, fill, html, pips } from "../shared/dom.js";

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

const MOST_PIPS = 12;
const CROWD = 12;
const AIM_NOTES = { open: "", met: "Done", failed: "Failed" };

/** @type {Map<string, string>} The markup of each piece on the board; "" if it has been moved. */
let drawn = new Map();
let shownPage = "";

/** @param {Still} still Only what differs is put on the board, from the top down. */
function changes({ pieces }) {
  /** @type {Record<string, string>} */
  const following = {};
  const put = pieces.toReversed().flatMap((piece) => {
    const before = following[piece.layer] ?? "";
    following[piece.layer] = piece.id;
    return drawn.get(piece.id) === piece.svg ? [] : [{ ...piece, before }];
  });
  const last = drawn;
  drawn = new Map(pieces.map(({ id, svg }) => [id, svg]));
  return { put, drop: [...last.keys()].filter((id) => !drawn.has(id)) };
}

/** @param {Sheet} sheet */
function panel({ name, art: face, health: [now, most], line, status, tags, active }) {
  const length = Math.min(most, MOST_PIPS);
  const lit = Math.ceil((now / most) * length);
  const gauge = Array.from({ length }, (_, n) => html("i", { class: n < lit && "lit" }));
  const chips = tags.map(({ kind, label, detail, dice }) =>
    html("span", { class: `tag ${kind}`, title: detail || undefined }, pips(dice), label),
  );
  return html(
    "article",
    { class: `sheet ${status && "out"}`, "aria-current": String(active) },
    html(
      "div",
      { class: "head" },
      art(face),
      html("b", {}, name),
      html("span", { class: "health" }, most > 0 && `${now}/${most}`),
      html("span", { class: "gauge", "aria-hidden": true }, ...gauge),
      html("small", {}, status || line),
    ),
    chips.length > 0 && html("div", { class: "tags" }, ...chips),
  );
}

/**
 * @param {Still} still
 * @param {(page: string) => void} browse
 */
export function show(still, browse) {
  const { pages, sheets, aims } = still;
  const page = pages.find(({ shown }) => shown)?.key ?? "";
  if (page !== shownPage) camera.cut();
  shownPage = page;
  setGridless(still.gridless);
  board.apply({ ...still, ...changes(still) });
  camera.follow(still.bounds, still.focus);
  camera.survey();
  byId("stage").textContent = still.stage;
  byId("caption").textContent = still.title;
  byId("pages").hidden = pages.length < 2;
  fill(
    byId("pages"),
    ...pages.map(({ key, label, shown }) =>
      control({ "aria-current": shown }, () => browse(key), label),
    ),
  );
  byId("sheets").classList.toggle("crowded", sheets.length >= CROWD);
  const heroesFirst = sheets.toSorted((a, b) => Number(!a.seat) - Number(!b.seat));
  fill(byId("sheets"), ...(document.body.dataset.eyes ? heroesFirst : sheets).map(panel));
  byId("goals").hidden = aims.length === 0;
  fill(
    byId("aims"),
    ...aims.map(({ text, status }) =>
      html("li", { class: status }, `${text} `, html("b", {}, AIM_NOTES[status])),
    ),
  );
}

/**
 * Only whole actions are saved, so a figure that has walked is left there by hand.
 * @param {Cue} cue
 */
export async function act(cue) {
  const [token, end] = [board.find(cue.actor), cue.points.at(-1)];
  const acted = perform(cue);
  if (cue.kind === "move" && token && end) {
    token.transform.baseVal.getItem(0).setTranslate(end[0] * board.UNIT, end[1] * board.UNIT);
    drawn.set(cue.actor, "");
  }
  await acted;
}
