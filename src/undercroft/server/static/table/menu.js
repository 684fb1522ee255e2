// The bar's buttons, the drawers of a narrow screen, and the menu of settings.

import * as camera from "../board/camera.js";
import { setSpeed, speed } from "../board/pace.js";
import { byId, refill } from "../shared/dom.js";
import { button } from "./buttons.js";
import { isHost, isSeated, watchCompany } from "./company.js";
import { openCorrections } from "./dialogs/corrections.js";
import { closeOnBackdrop } from "./dialogs/dialog.js";
import { openInvite } from "./dialogs/invite.js";
import { openSeats } from "./dialogs/seats.js";
import { openTabletop } from "./dialogs/tabletop.js";
import { session, watch } from "./session.js";
import { commit, send } from "./socket.js";

export const ZOOM_STEP = 1.25;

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

/**
 * @param {string} name Open that drawer, or shut it if it is open; "" shuts any.
 * @returns {boolean} whether one was open
 */
export function toggleDrawer(name) {
  const { dataset } = document.body;
  const was = dataset.drawer;
  dataset.drawer = was === name ? "" : name;
  for (const each of ["party", "log"]) {
    byId(`show-${each}`).setAttribute("aria-expanded", String(dataset.drawer === each));
  }
  return Boolean(was);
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
  "show-goal": () => toggleDrawer("party"),
  "show-party": () => toggleDrawer("party"),
  "show-log": () => toggleDrawer("log"),
  "zoom-in": () => camera.zoom(ZOOM_STEP),
  "zoom-out": () => camera.zoom(1 / ZOOM_STEP),
  "zoom-fit": camera.fit,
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

document.addEventListener("played", () => toggleDrawer(""));
watch(() => {
  const { update, phase, tool } = session;
  if (!update) return;
  if (tool || phase === "over") toggleDrawer("");
  byId("title").textContent = update.title;
  byId("cover-screen").hidden = !update.can_cover || phase === "closed";
  for (const select of habits) select.value = update.habits[select.name] ?? "";
  refill(byId("seldom"), ...(phase === "ready" ? update.menu.map(button) : []));
});
watchCompany(() => {
  document.querySelector(".brand")?.toggleAttribute("inert", !isHost());
  byId("open-tabletop").hidden = !isHost() && !isSeated();
});
