// The pictures of the quest's packs, which change when it is given a pack or one is edited.

import { byId } from "../shared/dom.js";
import { held, post, send, view } from "./draft.js";

const symbols = byId("pack-art");

export async function showArt() {
  const wanted = view.art;
  if (symbols.dataset.key === wanted) return;
  symbols.dataset.key = wanted;
  const reply = await post({ held: held(view), art: true })
    .then((each) => each.json())
    .catch(() => ({}));
  if (symbols.dataset.key !== wanted) return;
  if (reply.art === undefined) delete symbols.dataset.key; // to be asked for again
  else symbols.innerHTML = reply.art; // the server has escaped it
}

// The workshop may have been used in the meantime.
addEventListener("focus", () => view && send({ quiet: true }));
