// The dialog of who plays what: taking a seat, giving it up, and handing it on.

import { confirmed } from "../../shared/confirm.js";
import { art, control, html } from "../../shared/dom.js";
import { capital, say, sayAs } from "../../shared/words.js";
import { company, isHost, isInPlay, isMine, isSeated, playerOf, watchCompany } from "../company.js";
import { session, watch } from "../session.js";
import { commit } from "../socket.js";
import { Dialog } from "./dialog.js";

/** @import {Child} from "../../shared/dom.js" */
/** @import {Person, Place} from "../../shared/wire.js" */

const dialog = new Dialog("seats", say("Seats"));

let changing = ""; // the seat whose choices are spread out
/** @type {boolean | null} */
let wasInPlay = null;

/** @param {string} seat to spread out at once */
export function openSeats(seat = "") {
  changing = seat;
  draw();
  dialog.open();
}

/**
 * @param {Place} place
 * @param {{to?: string, level?: string}} taker
 */
async function hand({ seat }, taker) {
  if (!(await commit({ type: "hand", seat, ...taker }))) return;
  changing = "";
  draw();
}

/** @param {Place} place */
function choices(place) {
  const name = `change-${place.seat}`;
  /** @type {(label: string, taker: {to?: string, level?: string}, is?: boolean) => HTMLElement} */
  const choice = (label, taker, is) =>
    control({ name, "aria-pressed": is && "true" }, () => hand(place, taker), label);
  const people = (isHost() ? company.people : []).map(({ id, name }) =>
    choice(id === company.you ? say("Me") : name, { to: id }, id === place.holder),
  );
  const leave = isHost() ? company.shared && !place.keeps_secrets && say("Any friend") : say("Give it up");
  const levels = Object.entries(place.levels).map(([level, name]) =>
    choice(capital(name), { level }, level === place.level),
  );
  /** @type {(label: string, ...children: Child[]) => HTMLElement} */
  const group = (label, ...children) =>
    html(
      "div",
      { class: "row", role: "group", "aria-label": label },
      html("i", {}, label),
      ...children,
    );
  return html(
    "div",
    { class: "takers" },
    group(isHost() ? say("Person") : say("Leave"), ...people, leave && choice(leave, {})),
    group(say("Bot"), ...levels),
  );
}

/** @param {Place} place */
function status(place) {
  const isOnOffer = place.free && !isHost();
  if (isOnOffer && !place.level) return place.about || say("Free");
  const level = place.levels[place.level];
  const player = level ? say("Bot, {level}", { level }) : playerOf(place);
  return isOnOffer && place.is_down ? `${player} · ${place.about}` : player;
}

/** @param {Place} place */
function row(place) {
  const { seat, name } = place;
  const [mayChange, spread] = [isHost() || isMine(place), changing === seat];
  const toggle = () => {
    changing = spread ? "" : seat;
    draw();
  };
  const action = mayChange
    ? control(
        {
          name: `change-${seat}`,
          "aria-label": say("Change {seat}", { seat: name }),
          "aria-expanded": String(spread),
        },
        toggle,
        say("Change…"),
      )
    : place.free &&
      control(
        {
          name: `change-${seat}`,
          class: !place.is_down && "primary",
          "aria-label": say("Take {seat}", { seat: name }),
        },
        () => hand(place, { to: company.you }),
        sayAs("a seat", "Take"),
      );
  const isHostsGift = place.keeps_secrets || Boolean(place.level);
  const note = !action && isHostsGift ? ` · ${say("the host gives this seat")}` : "";
  return html(
    "li",
    { class: isMine(place) && "mine" },
    art(place.art),
    html("span", {}, html("b", {}, name), html("small", {}, status(place) + note)),
    action,
    mayChange && spread && choices(place),
  );
}

/** @param {Person} person */
function guest({ id, name, here }) {
  const dismiss = async () => {
    const question = say("Send {name} away? Their seats come back to you.", { name });
    if (await confirmed(question, say("Send away"))) commit({ type: "dismiss", person: id });
  };
  const label = say("Send away {name}", { name });
  return html(
    "li",
    {},
    html("span", {}, html("b", {}, name), html("small", {}, here ? say("Here") : say("Not connected"))),
    isHost() && control({ class: "plain", "aria-label": label }, dismiss, say("Send away")),
  );
}

function draw() {
  const others = company.people.filter(({ id }) => id !== company.you);
  const lead = isHost()
    ? say("A seat can change hands at any moment.")
    : isInPlay()
      ? say("You may hold several seats.")
      : company.places.some(({ free }) => free)
        ? say("Whom will you play? Press Take.")
        : say("No seat is open to you just now. Ask the host to give you one.");
  dialog.show([company, changing], () => [
    html("p", { class: "lead" }, lead),
    html("ul", { class: "roster" }, ...company.places.map(row)),
    others.length > 0 && html("h3", {}, say("At the table")),
    others.length > 0 && html("ul", { class: "roster people" }, ...others.map(guest)),
  ]);
}

/** A guest who arrives with no seat is asked to choose one, unless the game is over. */
function usher() {
  if (!session.update) return;
  const [isGuest, inPlay] = [company.you !== "" && !isHost(), isInPlay()];
  if (isGuest && wasInPlay === null && !isSeated() && !session.update.ending) openSeats();
  else if (isGuest && !wasInPlay && inPlay) dialog.close();
  else if (dialog.isOpen) draw();
  wasInPlay = inPlay;
}

watch(usher);
watchCompany(usher);
