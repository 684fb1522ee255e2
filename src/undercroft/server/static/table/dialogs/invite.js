// The dialog that brings others to the table: a link and a QR code, for players and a television.

import { confirmed } from "../../shared/confirm.js";
import { byId, control, fill, html } from "../../shared/dom.js";
import { sentences } from "../../shared/herald.js";
import { say } from "../../shared/words.js";
import { company, watchCompany } from "../company.js";
import { send } from "../socket.js";
import { Dialog } from "./dialog.js";
import { openSeats } from "./seats.js";
import { openTabletop } from "./tabletop.js";

/** @import {Child} from "../../shared/dom.js" */
/** @import {Invitation, Link} from "../../shared/wire.js" */

const dialog = new Dialog("invitation", say("Invite"));
const arrivals = html("p", { class: "arrivals", role: "status" });
const poster = html("section", { id: "poster", hidden: true });
const posting = control({ hidden: true }, () => post(!isPosted));

let isPosted = false;
let asked = "";

/** @param {boolean} on */
function post(on) {
  if (on !== isPosted) send({ type: "post", on });
  isPosted = on;
  posting.textContent = on ? say("Take it off the television") : say("Show it on the television");
}

/**
 * @param {string} title
 * @param {Link} link
 */
function code(title, { qr }) {
  const label = say("QR code: {title}", { title });
  const node = html("div", { class: "qr", role: "img", "aria-label": label });
  node.innerHTML = qr; // the server's own drawing, with none of the users' text in it
  return node;
}

export function openInvite() {
  dialog.show("", () => [html("p", { class: "lead" }, say("One moment…"))]);
  dialog.open();
  send({ type: "invite", renew: false });
}

/**
 * Over plain HTTP there is no `navigator.clipboard`.
 * @param {HTMLTextAreaElement} field
 */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/**
 * @param {string} title
 * @param {string} text
 * @param {Link} link
 * @param {Child[]} extras
 */
function panel(title, text, { url }, ...extras) {
  const field = html("textarea", { readonly: true, rows: 2, "aria-label": title }, url);
  field.addEventListener("focus", () => field.select());
  const copier = control(
    {},
    async (_, node) => (node.textContent = (await copy(field)) ? say("Copied") : say("Copy it by hand")),
    say("Copy link"),
  );
  const row = html("div", { class: "row" }, copier, ...extras);
  return html("div", {}, html("h3", {}, title), html("p", {}, text), field, row);
}

async function renew() {
  const question = say("Make new links? The old ones stop working. Friends who have joined stay.");
  if (!(await confirmed(question, say("New links")))) return;
  post(false);
  send({ type: "invite", renew: true });
}

/** @param {string} note Its options and commands are set as code. */
function explained(note) {
  const parts = note.split(/(`[^`]+`|--[a-z]+)/);
  return parts.map((part, n) => (n % 2 ? html("code", {}, part.replaceAll("`", "")) : part));
}

/** @param {Link} link */
function forPlayers(link) {
  const words = panel(say("Players"), say("Scan the code, or open the link."), link, posting);
  words.append(arrivals);
  return html("section", { class: "link" }, code(say("Players"), link), words);
}

/** @param {Link} link Its code is folded away, or a phone's camera might take it for the other. */
function forTelevision(link) {
  const here = html("a", { class: "button", href: "?watch", target: "_blank" }, say("Open it here"));
  const how = link.qr ? say("Type this into its browser.") : "";
  const words = panel(say("Television"), sentences(say("The board, with no controls."), how), link, here);
  const folded = html("details", {}, html("summary", {}, say("Its code")), code(say("Television"), link));
  if (link.qr) words.append(folded);
  return html("section", { class: "link" }, words);
}

/** @param {Invitation} invitation */
export function showInvitation({ join, watch, note }) {
  dialog.show(null, () => [
    html("p", { class: join ? "lead" : "lead off" }, ...explained(note)),
    join && forPlayers(join),
    forTelevision(watch),
    html(
      "div",
      { class: "row" },
      control({}, () => openSeats(), say("Seats…")),
      control({}, openTabletop, say("Real dice and miniatures…")),
      join && control({ class: "plain", name: "renew" }, renew, say("Make new links…")),
    ),
  ]);
}

function drawArrivals() {
  const names = company.people
    .filter(({ id, here }) => here && id !== company.you)
    .map(({ name }) => name);
  if (company.televisions) names.push(say("the television"));
  arrivals.textContent = names.length
    ? say("Here now: {people}", { people: names.join(", ") })
    : say("Nobody has joined yet.");
  posting.hidden = !company.televisions;
}

function drawPoster() {
  const link = company.poster;
  poster.hidden = !link;
  if (link) fill(poster, html("h2", {}, say("Scan this to play")), code(say("Players"), link));
}

async function offerToBring() {
  const question = company.left_behind;
  if (question === asked) return;
  asked = question;
  if (question) send({ type: "bring", wanted: await confirmed(question, say("Bring them")) });
}

post(false);
byId("arena").append(poster);
byId("invitation").addEventListener("close", () => post(false));
for (const watcher of [drawArrivals, drawPoster, offerToBring]) watchCompany(watcher);
