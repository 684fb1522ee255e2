// The bar's buttons, and the menu of settings.

import { setSpeed, speed } from "../board/pace.js";
import { byId, refill } from "../shared/dom.js";
import { say } from "../shared/words.js";
import { button } from "./buttons.js";
import { isHost, isSeated, watchCompany } from "./company.js";
import { openCorrections } from "./dialogs/corrections.js";
import { closeOnBackdrop } from "./dialogs/dialog.js";
import { openInvite } from "./dialogs/invite.js";
import { openSeats } from "./dialogs/seats.js";
import { openTabletop } from "./dialogs/tabletop.js";
import { session, watch } from "./session.js";
import { commit, send } from "./socket.js";

const menu = /** @type {HTMLDialogElement} */ (byId("menu"));
const help = /** @type {HTMLDialogElement} */ (byId("help"));
const habits = [...menu.querySelectorAll("select")];

export function openHelp() {
  menu.close();
  help.showModal();
}

export function askHint() {
  if (!byId("hint").hasAttribute("disabled")) send({ type: "hint" });
}

/** @type {Record<string, () => void>} */
const presses = {
  "open-menu": () => {
    menu.showModal();
    document.dispatchEvent(new Event("menu"));
  },
  "open-help": openHelp,
  hint: askHint,
  invite: openInvite,
  "open-invite": openInvite,
  "open-seats": openSeats,
  "open-tabletop": openTabletop,
  "open-corrections": openCorrections,
  "cover-screen": () => send({ type: "cover" }),
};
for (const [id, act] of Object.entries(presses)) byId(id).addEventListener("click", () => act());

for (const dialog of [menu, help]) closeOnBackdrop(dialog);
byId("seldom").addEventListener("click", () => menu.close(), { capture: true });

for (const radio of byId("speed").querySelectorAll("input")) {
  radio.checked = radio.value === speed;
  radio.addEventListener("change", () => setSpeed(radio.value));
}
for (const select of habits) {
  select.addEventListener("change", () =>
    commit({ type: "sethabit", kind: select.name, habit: select.value || null }),
  );
}

watch(() => {
  const { update, phase } = session;
  if (!update) return;
  byId("title").textContent = update.title;
  byId("cover-screen").hidden = !update.can_cover || phase === "closed";
  for (const select of habits) select.value = update.habits[select.name] ?? "";
  refill(byId("seldom"), ...(phase === "ready" ? update.menu.map(button) : []));
});
watchCompany(() => {
  document.querySelector(".brand")?.toggleAttribute("inert", !isHost());
  if (isHost()) byId("open-tabletop").textContent = say("Real dice and miniatures…");
  byId("open-tabletop").hidden = !isHost() && !isSeated();
});
