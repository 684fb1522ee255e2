// Who is at the table, and which of them this device is. It changes apart from the play.

import { say } from "../shared/words.js";

/** @import {Company, Place} from "../shared/wire.js" */

const HOST = "host";

/** @type {Company} */
export let company = {
  type: "company",
  you: "",
  people: [],
  places: [],
  miniatures: false,
  shared: false,
  request: null,
  claims: [],
  televisions: 0,
  poster: null,
  left_behind: "",
};

/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} watcher */
export function watchCompany(watcher) {
  watchers.push(watcher);
}

/** @param {Company} latest */
export function meet(latest) {
  company = latest;
  const { body } = document;
  body.dataset.role = isHost() ? "host" : latest.you ? "guest" : "watcher";
  body.toggleAttribute("data-minis", latest.miniatures);
  for (const watcher of watchers) watcher();
}

export function isHost() {
  return company.you === HOST;
}

export function isWatcher() {
  return document.body.dataset.role === "watcher";
}

/** @param {Place} place */
export function isMine({ holder }) {
  return holder !== "" && holder === company.you;
}

export function isSeated() {
  return company.places.some(isMine);
}

/** Whether it has a seat, and not just that of a fallen hero. */
export function isInPlay() {
  return company.places.some((place) => isMine(place) && !place.is_down);
}

/** Whether somebody plays on another device. */
export function isAmongFriends() {
  return company.places.some((place) => place.holder && !isMine(place));
}

/** @param {string[]} seats The first of them whose player has no screen at the table. */
export function absentee(seats) {
  for (const place of company.places.filter(({ seat }) => seats.includes(seat))) {
    const person = company.people.find(({ id }) => id === place.holder);
    if (person && !person.here) return { place, person };
  }
  return null;
}

/** @param {Place} place Who plays it, in a word or two. */
export function playerOf(place) {
  if (place.level) return say("Bot");
  if (isMine(place)) return say("You");
  const person = company.people.find(({ id }) => id === place.holder);
  if (!person) return "";
  return person.here ? person.name : say("{who} (away)", { who: person.name });
}
