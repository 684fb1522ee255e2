// The dialog for play at a real table: miniatures, and whose rolls are made by hand.

import { art, html } from "../../shared/dom.js";
import { say } from "../../shared/words.js";
import { company, isHost, isMine, watchCompany } from "../company.js";
import { commit } from "../socket.js";
import { Dialog } from "./dialog.js";

/** @import {Child} from "../../shared/dom.js" */
/** @import {Deed, Place} from "../../shared/wire.js" */

const dialog = new Dialog("tabletop", say("At a real table"));

export function openTabletop() {
  draw();
  dialog.open();
}

/**
 * @param {string} name for a screen reader
 * @param {boolean} checked
 * @param {(on: boolean) => Deed} deed
 * @param {Child[]} label
 */
function tick(name, checked, deed, ...label) {
  const box = html("input", { type: "checkbox", name, checked, "aria-label": name });
  box.addEventListener("change", async () => {
    if (!(await commit(deed(box.checked)))) box.checked = checked;
  });
  return html("label", { class: "tick" }, box, ...label);
}

/**
 * @param {Place[]} places
 * @param {string} kind
 * @returns {(on: boolean) => Deed}
 */
function using(places, kind) {
  return (on) => {
    const each = places.map(({ seat, real_dice }) => {
      const rest = real_dice.filter((other) => other !== kind);
      return [seat, on ? [...rest, kind] : rest];
    });
    return { type: "usedice", kinds: Object.fromEntries(each) };
  };
}

/** @param {Place[]} places */
function diceTable(places) {
  const kinds = [...new Map(places.flatMap(({ roll_kinds }) => Object.entries(roll_kinds)))];
  /** @type {(name: string, picture: Child, group: Place[]) => HTMLElement} */
  const row = (name, picture, group) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, html("span", {}, picture, name)),
      ...kinds.map(([kind, label]) => {
        const able = group.filter(({ roll_kinds }) => kind in roll_kinds);
        const on = able.every(({ real_dice }) => real_dice.includes(kind));
        return html("td", {}, able.length > 0 && tick(`${name}: ${label}`, on, using(able, kind)));
      }),
    );
  return html(
    "table",
    { class: "rolls" },
    html("tr", {}, html("td"), ...kinds.map(([, label]) => html("th", { scope: "col" }, label))),
    places.length > 1 && row(say("Every seat"), null, places),
    ...places.map((place) => row(place.name, art(place.art), [place])),
  );
}

function draw() {
  const places = company.places.filter((place) => isHost() || isMine(place));
  const rolls = places.length
    ? say("Tick what you will roll or draw by hand. The referee then asks what came up.")
    : say("Take a seat first, and then you can roll its dice by hand.");
  dialog.show(company, () => [
    html("h3", {}, say("Real dice")),
    html("p", { class: "lead" }, rolls),
    places.length > 0 && diceTable(places),
    isHost() && html("h3", {}, say("Miniatures")),
    isHost() &&
      tick(
        say("Miniatures"),
        company.miniatures,
        (on) => ({ type: "useminiatures", on }),
        say("We play with miniatures: say what to put on the board and what to move, a step at a time."),
      ),
  ]);
}

watchCompany(() => dialog.isOpen && draw());
