// On a narrow screen, the party and the log are drawers over the board.

import { byId } from "../shared/dom.js";
import { session, watch } from "./session.js";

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

byId("show-goal").addEventListener("click", () => toggleDrawer("party"));
byId("show-party").addEventListener("click", () => toggleDrawer("party"));
byId("show-log").addEventListener("click", () => toggleDrawer("log"));
document.addEventListener("played", () => toggleDrawer(""));
watch(() => (session.tool || session.phase === "over") && toggleDrawer(""));
