// What the player is asked, in the bar under the board.

import { hurry } from "../board/pace.js";
import { byId, cited, control, html, keyCap, redraw } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { button } from "./buttons.js";
import { dicePad, enter, isDraw } from "./call.js";
import { absentee, company, isHost, isInPlay, isSeated, isWatcher, watchCompany } from "./company.js";
import { drawCover, flipEnding, inBar, isCovered, viewingMap } from "./cover.js";
import { openSeats } from "./dialogs/seats.js";
import { cancelPick } from "./pointing/pick.js";
import { canRewind, retype } from "./rewind.js";
import { alter, session, watch } from "./session.js";
import { commit, hasUnanswered, send, wasStopped } from "./socket.js";

/** @import {Button, Call, Update} from "../shared/wire.js" */
/** @typedef {[label: string, key: string, act: () => void, aside?: boolean]} Own */

const MOST_PLACES = 6;

/** @type {Own} */
const HOME = [say("Front page"), "", () => location.assign("/")];
/** @type {Own} */
const RESUME = [say("Resume"), "P", () => send({ type: "pause", paused: false })];
/** @type {Own} */
const WRONG_DICE = [say("Wrong dice?"), "", retype, true];

const [bar, asking, choices] = ["prompt", "asking", "choices"].map(byId);

let closedBecause = "";
let moves = 0; // two calls for dice may be alike, and each begins with an empty tray

/** @param {string} title */
function ask(title, text = "", rule = "") {
  redraw(asking, [title, text, rule], () => [
    html("h2", { "data-turn": say("Your turn") }, title),
    (text || rule) && cited(text, rule),
  ]);
}

/**
 * @param {Own[]} own
 * @param {Button[]} buttons
 * @param {Call | null} call
 */
function controls(own, buttons = [], call = null) {
  redraw(choices, [own, buttons, call && [call, moves, session.update?.revision]], () => [
    ...own.map(([label, key, act, aside]) =>
      control(
        { class: aside ? "aside plain" : "choice", "aria-keyshortcuts": key || undefined },
        act,
        html("b", {}, label),
        key && keyCap(key),
      ),
    ),
    ...buttons.map(button),
    call && dicePad(call),
  ]);
}

/** @param {Button[]} buttons When many answers are places, they are left to the board. */
function thinned(buttons) {
  const places = buttons.filter(
    ({ answer, cells, points }) => answer !== null && cells.length + points.length > 0,
  );
  if (places.length <= MOST_PLACES) return buttons;
  const kept = places.find(inBar) ?? places[0];
  return buttons.filter((each) => each === kept || !places.includes(each));
}

/** The client's own buttons, which stand before the game's. */
function extras() {
  /** @type {Own[]} */
  const own = [];
  const { update } = session;
  const isRoom = company.places.some(({ free, is_down }) => free && !is_down);
  const isIdle = isHost() && update?.paused && company.places.every(({ level }) => level);
  const isOut = !isHost() && (!isSeated() || (!isInPlay() && isRoom && update?.waiting));
  if (!update?.ending && (isIdle || isOut)) {
    own.push([isSeated() ? say("Play another hero") : say("Take a seat"), "", () => openSeats()]);
  }
  if (update?.paused && (isHost() || isSeated())) own.push(RESUME);
  const away = isHost() && absentee(update?.awaited ?? []);
  if (away) {
    const label = say("Play on without {who}…", { who: away.person.name });
    own.push([label, "", () => openSeats(away.place.seat)]);
  }
  if (canRewind("retype")) own.push(WRONG_DICE);
  return own;
}

/** @param {Update} update */
function drawBusy({ prompt, under_orders, busy }) {
  // Just after a move the old prompt stays, dimmed: most replies come too soon to need another.
  if (!busy) return;
  ask(prompt.title, under_orders ? say("On the way…") : prompt.covers_board ? "" : prompt.text);
  if (!isHost() && !isSeated()) return controls(extras());
  controls([
    under_orders
      ? [say("Stop"), "Escape", () => commit({ type: "halt" })]
      : [say("Pause"), "P", () => (hurry(false), send({ type: "pause", paused: true }))],
    [say("Skip"), "", () => hurry(true)],
  ]);
}

/** @param {Update} update */
function drawReady({ prompt, paused, pass_to, call, waiting, awaited }) {
  const { tool } = session;
  if (pass_to) {
    ask(waiting || say("{who}'s turn", { who: pass_to }), say("Pass the screen."));
    // No key and no button here, where the last player's press might land on it.
    return controls([]);
  }
  if (call) {
    const isCard = isDraw(call);
    const how = isCard
      ? say("Press the card that you drew.")
      : `${call.text} ${say("Press what came up.")}`;
    ask(call.title, how, call.rule);
    /** @type {Own} */
    const leave = [isCard ? say("Draw for me") : say("Roll for me"), "", () => enter(null), true];
    return controls([...extras(), leave], [], isCard ? null : call);
  }
  if (tool) {
    const how = tool.spans ? say("Drag, or choose two points.") : say("Choose on the board.");
    ask(tool.label, `${tool.detail} ${how}`, tool.rule);
    return controls([[say("Cancel"), "Escape", () => alter({ tool: null })]]);
  }
  const buttons = prompt.covers_board ? prompt.buttons.filter(inBar) : thinned(prompt.buttons);
  const who = absentee(awaited)?.person.name;
  if (who) ask(waiting, say("{who}'s screen is asleep, or not connected.", { who }));
  else if (waiting && isWatcher()) ask(prompt.title, waiting);
  else if (waiting) ask(waiting, prompt.title);
  else if (prompt.covers_board) ask(prompt.title, buttons[0]?.detail ?? say("Choose above."));
  else ask(prompt.title, paused && !buttons.length ? say("Paused.") : prompt.text, prompt.rule);
  controls(extras(), buttons);
}

/** @param {Update} update */
function drawOver({ prompt }) {
  ask(prompt.title);
  const flip = () => {
    flipEnding();
    draw();
  };
  const label = viewingMap ? say("What next?") : say("Look at the map");
  controls([[label, "", flip], ...(isHost() ? [HOME] : []), ...extras()]);
}

function drawAway() {
  const kept = hasUnanswered() ? say("Your last move will be sent again.") : say("The game is saved.");
  if (wasStopped()) {
    const when = isHost()
      ? say("It goes on here when you start Undercroft again.")
      : say("It goes on here when the host starts Undercroft again.");
    ask(say("Undercroft has been stopped"), `${kept} ${when}`);
  } else {
    const cause = isHost()
      ? say("If Undercroft has stopped, start it again.")
      : say("Check the Wi-Fi.");
    ask(say("Reconnecting…"), `${kept} ${cause}`);
  }
  controls([]);
}

function draw() {
  const { phase, update, picking } = session;
  const decides = phase === "ready" && isSeated() && !update?.waiting && !update?.call;
  byId("hint").toggleAttribute("disabled", !decides);
  choices.classList.toggle("waiting", phase === "busy" && !update?.busy);
  if (phase === "closed") {
    ask(say("The table is closed"), closedBecause);
    controls(document.body.dataset.role === "guest" ? [] : [HOME]);
  } else if (phase === "away" || !update) {
    drawAway();
  } else if (picking) {
    ask(picking, say("Choose on the board."));
    controls([[say("Cancel"), "Escape", cancelPick]]);
    drawCover(update);
  } else {
    ({ busy: drawBusy, ready: drawReady, over: drawOver })[phase](update);
    drawCover(update);
  }
  // The bar never shrinks again, or the board would heave with every change of prompt.
  // Dice are the exception: they take several rows, and come but once a round.
  const passes = update?.prompt.covers_board || choices.querySelector(".faces, .pad");
  if (!passes) bar.style.minHeight = `${bar.offsetHeight}px`;
  else if (isCovered()) bar.style.removeProperty("min-height");
}

/** @param {string} reason */
export function close(reason) {
  closedBecause = reason;
  alter({ phase: "closed" });
}

watch(draw);
watchCompany(() => session.update && draw());
document.addEventListener("played", () => (moves += 1));
addEventListener("resize", () => bar.style.removeProperty("min-height"));
