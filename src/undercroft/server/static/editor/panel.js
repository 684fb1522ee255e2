// What the side panel's buttons do on the map, and where they lead.

import * as camera from "../board/camera.js";
import { byId } from "../shared/dom.js";
import { send } from "./draft.js";
import { panel } from "./fields.js";
import { pick } from "./hand.js";
import { middle, selected } from "./map.js";

function showSelected() {
  const handle = selected();
  if (handle) camera.show(middle(handle));
}

panel.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { section, open, pick: picked, several } = button.dataset;
  if (section) send({ look: { section, path: "" } });
  else if (open) send({ look: { path: open }, then: showSelected });
  else if (picked) {
    pick({ path: picked, several: several !== undefined });
    byId("board").focus();
  }
});
