// The dialog that brings others to the table: a link and a QR code, for players and a television.

import { company, watchCompany } from "./company.js";
import { confirmed } from "./confirm.js";
import { Dialog } from "./dialog.js";
import { control, html } from "./dom.js";
import { openSeats } from "./seats.js";
import { send } from "./socket.js";

/** @import {Invitation, Link} from "./wire.js" */

const dialog = new Dialog("invitation", "Invite");
const arrivals = html("p", { class: "arrivals", role: "status" });

export function openInvite() {
  dialog.show("", () => [html("p", { class: "lead" }, "One moment…")]);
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
 * @param {HTMLElement} extra
 */
function panel(title, text, { url, qr }, extra) {
  const code = html("div", { class: "qr", role: "img", "aria-label": `QR code: ${title}` });
  code.innerHTML = qr; // the server's own drawing, with none of the users' text in it
  const field = html("textarea", { readonly: true, rows: 2, "aria-label": title }, url);
  field.addEventListener("focus", () => field.select());
  const copier = control(
    {},
    async (_, node) => (node.textContent = (await copy(field)) ? "Copied" : "Copy it by hand"),
    "Copy link",
  );
  const row = html("div", { class: "row" }, copier, extra);
  const words = html("div", {}, html("h3", {}, title), html("p", {}, text), field, row);
  return html("section", { class: "link" }, qr && code, words);
}

async function renew() {
  const question = "Make new links? The old ones stop working. Friends who have joined stay.";
  if (await confirmed(question, "New links")) send({ type: "invite", renew: true });
}

/** @param {string} note Its options and commands are set as code. */
function explained(note) {
  const parts = note.split(/(`[^`]+`|--[a-z]+)/);
  return parts.map((part, n) => (n % 2 ? html("code", {}, part.replaceAll("`", "")) : part));
}

/** @param {Invitation} invitation */
export function showInvitation({ join, watch, note }) {
  const seats = control({}, () => openSeats(), "Seats…");
  const here = html("a", { class: "button", href: "?watch", target: "_blank" }, "Open it here");
  dialog.show(null, () => [
    html("p", { class: join ? "lead" : "lead off" }, ...explained(note)),
    join && panel("Players", "Scan the code or open the link, and take a seat.", join, seats),
    join && arrivals,
    panel("Television", "The board as the heroes know it, with no controls.", watch, here),
    join && control({ class: "plain", name: "renew" }, renew, "Make new links…"),
  ]);
}

watchCompany(() => {
  const names = company.people
    .filter(({ id, here }) => here && id !== company.you)
    .map(({ name }) => name);
  arrivals.textContent = names.length ? `Here now: ${names.join(", ")}` : "Nobody has joined yet.";
});
