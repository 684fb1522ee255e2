// How far the server has come with the books that it is reading.

import { byId, html } from "../shared/dom.js";
import { say } from "../shared/words.js";

/** @typedef {{name: string, done: number, count: number}} Reading */

const PAUSE = 250; // ms between looks

/** @param {string} words @param {{value?: number, max?: number}} amount */
export function showProgress(words, amount = {}) {
  const line = html("label", { class: "headway", "aria-live": "off" }, words, html("progress", amount));
  byId("report").replaceChildren(line);
}

/** @param {(reading: Reading | undefined) => boolean} goesOn @returns the name of the last that it saw */
export async function watch(goesOn) {
  let last = say("The book");
  for (;;) {
    await new Promise((done) => setTimeout(done, PAUSE));
    /** @type {Reading[]} */
    const [reading] = await fetch("/library/reading").then((reply) => reply.json(), () => []);
    if (!goesOn(reading)) return last;
    if (!reading) continue;
    const { name, done, count } = reading;
    last = name;
    showProgress(say("Reading {file}: {done} of {count}", { file: name, done, count }), { value: done, max: count });
  }
}
