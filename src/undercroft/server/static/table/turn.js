// Among friends, makes it plain when play waits for this device, even to a player looking away.

import { say } from "../shared/words.js";
import { isAmongFriends, isSeated, isWatcher, watchCompany } from "./company.js";
import { session, watch } from "./session.js";

const BUZZ = 60;
const BUZZ_AFTER = 4000; // a shorter wait is part of one's own turn
const title = document.title;

let wasMine = false;
let lastMine = -Infinity;

function draw() {
  const { phase, update } = session;
  if (phase === "busy" && wasMine && !update?.busy) return; // between two moves of one turn
  const asked = phase === "ready" && update !== null && !update.waiting && !update.paused;
  const mine = asked && isSeated() && isAmongFriends();
  document.body.toggleAttribute("data-my-turn", mine);
  document.title = mine ? `${say("Your turn")} · ${title}` : title;
  const isNews = mine && !wasMine && performance.now() - lastMine > BUZZ_AFTER;
  if (isNews && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ);
  if (wasMine) lastMine = performance.now();
  wasMine = mine;
}

/** Nobody touches a television. Browsers offer this only on localhost and over HTTPS. */
function stayAwake() {
  if (isWatcher() && !document.hidden) navigator.wakeLock?.request().catch(() => {});
}

watch(draw);
watchCompany(draw);
document.addEventListener("visibilitychange", stayAwake);
watchCompany(stayAwake);
