// Tells a screen reader what play waits for, once the log has had its say.

import { byId, keyName, nameOf } from "../../shared/dom.js";
import * as herald from "../../shared/herald.js";
import { say } from "../../shared/words.js";
import { watchCompany } from "../company.js";
import { session, watch } from "../session.js";

let [asked, offered, heardAt] = ["", "", ""];

/** It changes with every move, and with all else that is said. */
function moment() {
  return `${session.update?.revision} ${herald.linesSaid}`;
}

/** @param {string} selector */
function wordsOf(selector) {
  return [...document.querySelectorAll(selector)].map((node) =>
    [...node.childNodes].flatMap((part) => (part instanceof Text ? [part.data] : [])).join(""),
  );
}

/** The bar's buttons that can be pressed, each with its key if it has one. */
function choices() {
  const open = byId("choices").querySelectorAll("[aria-keyshortcuts]:not([aria-disabled=true])");
  const each = [...open].map((node) => {
    const label = nameOf(node);
    const key = keyName(node.getAttribute("aria-keyshortcuts") ?? "");
    return label === key ? key : `${label}, ${key}`;
  });
  const keyless = ".choice:not([aria-keyshortcuts], [aria-disabled=true])";
  const others = [...byId("choices").querySelectorAll(keyless)].map(nameOf);
  return herald.sentences(
    each.length > 0 && say("Keys: {choices}", { choices: each.join("; ") }),
    others.length > 0 && say("Tab to: {choices}", { choices: others.join("; ") }),
  );
}

function narrate() {
  if (session.phase === "busy") return;
  if (!asked && !herald.linesSaid) for (const text of wordsOf("#tale p")) herald.speak(text);
  const [title, ...rest] = wordsOf("#asking > *");
  const onCover = wordsOf("#cover:not([hidden]) :is(.spread > p, .story)");
  const [asking, offering] = [herald.sentences(title, ...onCover, ...rest), choices()];
  const [isNew, hasOtherKeys] = [asking !== asked, offering !== offered];
  // After a move, the title alone says that it is still the same turn.
  if (isNew || hasOtherKeys || heardAt !== moment()) {
    herald.speak(herald.sentences(isNew ? asking : title, hasOtherKeys && offering));
  }
  [asked, offered, heardAt] = [asking, offering, moment()];
}

export function repeat() {
  herald.speak(herald.sentences(asked, offered));
  heardAt = moment();
}

// The prompt is drawn by another watcher.
watch(() => queueMicrotask(narrate));
watchCompany(() => session.update && queueMicrotask(narrate));
