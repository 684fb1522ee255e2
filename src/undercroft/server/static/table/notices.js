// Notices at the head of the board: the state of the line, inputs that wait, and who has come.

import { byId, html, refill } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { company, watchCompany } from "./company.js";
import { session, watch } from "./session.js";

/** @import {Child} from "../shared/dom.js" */

const NEWS_FOR = 4000;

let timer = 0;

/**
 * @param {"request" | "queued" | "news"} slot
 * @param {Child[]} children with none, it is taken down
 */
export function post(slot, ...children) {
  refill(byId(slot), ...children);
}

/** @param {string} text It goes by itself. */
export function announce(text) {
  post("news", html("p", {}, text));
  clearTimeout(timer);
  timer = setTimeout(() => post("news"), NEWS_FOR);
}

let [wasAway, waiting] = [false, ""];

watch(() => {
  const { phase, update } = session;
  if (wasAway && phase !== "away" && phase !== "closed") announce(say("Connected again."));
  wasAway = phase === "away";
  const queued = update?.queued.join(" ") ?? "";
  if (queued === waiting) return;
  waiting = queued;
  post("queued", queued && html("p", {}, queued));
});

/** @type {Map<string, string> | null} Each seat's holder, as last heard. */
let holders = null;

watchCompany(() => {
  const before = holders;
  holders = new Map(company.places.map(({ seat, holder }) => [seat, holder]));
  const taken = company.places.flatMap(({ seat, holder, name }) => {
    const person = company.people.find(({ id }) => id === holder);
    if (!before || !person || before.get(seat) === holder) return [];
    if (holder === company.you) return say("{seat} is now yours.", { seat: name });
    return say("{seat} is now played by {who}.", { seat: name, who: person.name });
  });
  if (taken.length) announce(taken.join(" "));
});
