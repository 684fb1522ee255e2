// The party's sheets and the goal; on a narrow screen, a strip of portraits and one's own sheet.

import * as board from "../board/board.js";
import * as camera from "../board/camera.js";
import { gauge, head, makeRoomFor, showAims, tally } from "../panels/party.js";
import { art, byId, cited, control, fill, html, pips } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { item, press } from "./buttons.js";
import { company, isAmongFriends, isHost, isMine, playerOf, watchCompany } from "./company.js";
import { openCorrections } from "./dialogs/corrections.js";
import { openSeats } from "./dialogs/seats.js";
import * as popup from "./popup.js";
import { session, watch } from "./session.js";
import { commit } from "./socket.js";

/** @import {Button, Sheet, Tag} from "../shared/wire.js" */

const USUAL_LEVEL = "standard";

const narrow = matchMedia("(max-width: 1020px)");

/** @type {Sheet[]} */
let sheets = [];
/** @type {Map<string, {key: string, node: HTMLElement}>} */
const drawn = new Map();
let drawnOwn = "";

/** @param {Sheet} sheet */
function placeOf({ seat }) {
  return company.places.find((place) => place.seat === seat);
}

/** @param {Sheet} sheet Who plays it, unless that goes without saying. */
function playedBy(sheet) {
  const place = placeOf(sheet);
  return place && (place.level || isAmongFriends()) ? playerOf(place) : "";
}

/** @param {Sheet} sheet */
function isOwn(sheet) {
  const place = placeOf(sheet);
  return place !== undefined && isMine(place);
}

/**
 * @param {string} id a sheet's
 * @param {Tag} tag
 * @returns {Button | undefined} what would use that spell or thing now
 */
function useOf(id, { id: thing }) {
  const sheet = sheets.find((each) => each.id === id);
  if (!sheet || !thing || session.phase !== "ready") return;
  const offered = sheet.active ? (session.update?.prompt.buttons ?? []) : [];
  const buttons = [...sheet.buttons, ...offered.flatMap(({ menu }) => menu)];
  return buttons.find(({ uses }) => uses === thing);
}

/**
 * @param {string} id a sheet's
 * @param {Tag} tag
 */
function chip(id, tag) {
  const { label, detail, rule, kind, dice } = tag;
  if (!detail && !rule) return html("span", { class: `tag ${kind}` }, pips(dice), label);
  return control(
    { class: `tag ${kind}`, "aria-description": detail || undefined, "data-tip": detail || undefined },
    (_, node) => {
      const use = useOf(id, tag);
      // A tool has still to be aimed, so nothing is spent by picking it up.
      if (use?.tool) return press(use, node);
      const words = cited(detail, rule);
      popup.open(node, label, words, use && item({ ...use, detail: "", key: "" }));
    },
    pips(dice),
    label,
  );
}

/**
 * @param {string} id
 * @param {HTMLElement} anchor
 */
function openMenu(id, anchor) {
  const sheet = sheets.find((each) => each.id === id);
  if (!sheet) return;
  const [place, token] = [placeOf(sheet), board.find(id)];
  /** @type {(label: string, act: () => void) => HTMLElement} */
  const choice = (label, act) =>
    control({ class: "item" }, () => (popup.close(), act()), html("b", {}, label));
  /** @param {{to?: string, level?: string}} taker */
  const hand = (taker) => place && commit({ type: "hand", seat: place.seat, ...taker });
  popup.open(
    anchor,
    sheet.name,
    ...(session.phase === "ready" ? sheet.buttons.map(item) : []),
    token && choice(say("Show on the board"), () => camera.show(board.centre(token))),
    isOwn(sheet) && choice(say("Hand to a bot"), () => hand({ level: USUAL_LEVEL })),
    place?.level &&
      place.free &&
      choice(say("Take over from the bot"), () => hand({ to: company.you })),
    place && choice(say("Seats…"), () => openSeats(place.seat)),
    token && isHost() && choice(say("Correct…"), () => openCorrections(id)),
  );
}

/** @param {Sheet} sheet */
function panel(sheet) {
  const { id, name, status } = sheet;
  const player = playedBy(sheet);
  const tags = sheet.tags.map((tag) => chip(id, tag));
  if (player) tags.unshift(html("span", { class: "holder" }, player));
  return html(
    "article",
    {
      class: `sheet ${status && "out"} ${sheet.seat ? "seat" : ""}`,
      "aria-label": name,
      "data-sheet": id,
    },
    control({ class: "head", "aria-haspopup": true }, (_, node) => openMenu(id, node), ...head(sheet)),
    tags.length > 0 && html("div", { class: "tags" }, ...tags),
  );
}

/** @param {Sheet | undefined} sheet It stands by the choices, where the party is in a drawer. */
function drawOwn(sheet) {
  const shown = narrow.matches ? sheet : undefined;
  const key = JSON.stringify([{ ...shown, active: null, buttons: null }, shown && playedBy(shown)]);
  if (key !== drawnOwn) fill(byId("own"), shown && panel(shown));
  drawnOwn = key;
}

/** A sheet that has not changed keeps its element, so that a press on it is never lost. */
function draw() {
  const own = sheets.filter(isOwn);
  const ordered = narrow.matches ? [...new Set([...own, ...sheets])] : sheets;
  const nodes = ordered.map((sheet) => {
    const key = JSON.stringify([{ ...sheet, active: null, buttons: null }, playedBy(sheet)]);
    const last = drawn.get(sheet.id);
    const node = last?.key === key ? last.node : panel(sheet);
    drawn.set(sheet.id, { key, node });
    node.setAttribute("aria-current", String(sheet.active));
    return node;
  });
  const list = byId("sheets");
  for (const old of [...list.children]) if (!nodes.some((node) => node === old)) old.remove();
  for (const [n, node] of nodes.entries()) {
    if (node !== list.children[n]) list.insertBefore(node, list.children[n] ?? null);
  }
  const asked = own.filter(({ seat }) => seat === session.update?.asked);
  const likely = asked.length ? asked : own;
  const chosen = likely.find(({ active }) => active) ?? likely.find(({ health }) => health[0]);
  drawOwn(chosen ?? likely[0]);
  const crowded = makeRoomFor(sheets);
  const chief = sheets.filter(({ seat, active }) => !crowded || seat || active);
  fill(
    byId("show-party"),
    html("i", { class: "spoken" }, `${say("Party and goal. Health:")} `),
    ...chief.map((sheet) => {
      const attributes = { class: sheet.status && "out", "aria-current": sheet.active };
      return html("span", attributes, art(sheet.art), tally(sheet), gauge(sheet));
    }),
  );
}

/** @param {Sheet[]} latest */
export function showSheets(latest) {
  const [before, now] = [sheets, latest].map((each) => each.find(({ active }) => active)?.id);
  sheets = latest;
  draw();
  if (now && now !== before && !byId("party").matches(":hover") && byId("popup").hidden) {
    drawn.get(now)?.node.scrollIntoView({ block: "nearest" });
  }
}

watch(() => {
  const aims = session.update?.aims ?? [];
  showAims(aims);
  byId("show-goal").hidden = aims.length === 0 || Boolean(session.update?.ending);
  const next = aims.find(({ status }) => status === "open") ?? aims.at(-1);
  fill(byId("show-goal"), html("b", {}, say("Goal")), html("span", {}, next?.text));
  draw();
});
watchCompany(draw);
narrow.addEventListener("change", draw);
