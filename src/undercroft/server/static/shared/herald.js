// What a screen reader is told. The log cannot tell it: that is redrawn, and on a phone is hidden.

import { html } from "./dom.js";

const KEPT_FOR = 20_000; // long enough to be taken up, and then out of a reader's way

const news = html("div", { id: "herald", "aria-live": "polite" });
const pointing = html("div", { id: "pointing", "aria-live": "polite", "aria-atomic": true });
document.querySelector("main")?.append(html("div", { class: "spoken" }, news, pointing));

export let linesSaid = 0;

/** @param {(string | false | null | undefined)[]} parts */
export function sentences(...parts) {
  const said = parts.flatMap((part) => (part && part.trim() ? [part.trim()] : []));
  return said.map((part) => (/[.!?…:]["”]?$/.test(part) ? part : `${part}.`)).join(" ");
}

/** @param {string} text It is read once, after all that came before. */
export function speak(text) {
  const line = html("p", {}, text);
  news.append(line);
  linesSaid += 1;
  setTimeout(() => line.remove(), KEPT_FOR);
}

/** @param {string} text What is pointed at, in place of what was. */
export function point(text) {
  if (pointing.textContent !== text) pointing.textContent = text;
}
