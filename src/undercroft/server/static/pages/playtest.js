// A playtest's progress. Once it is done, its address is the report's.

import { byId } from "../shared/dom.js";

const PAUSE = 400;

async function look() {
  try {
    const reply = await fetch(`${location.pathname}/progress`);
    /** @type {{ played: number, text: string, done: boolean } | null} */
    const progress = reply.ok ? await reply.json() : null;
    if (!progress || progress.done) return location.reload();
    byId("played").setAttribute("value", String(progress.played));
    byId("status").textContent = progress.text;
  } catch {
    byId("status").textContent = "Undercroft does not answer. Trying again…";
  }
  setTimeout(look, PAUSE);
}

look();
