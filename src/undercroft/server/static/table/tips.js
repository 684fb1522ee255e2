// Shows an element's data-tip while the mouse or the keyboard's focus is on it.

import { byId, clamp } from "../shared/dom.js";
import { watch } from "./session.js";

const GAP = 8;

const tip = byId("tip");

/** @param {EventTarget | null} target */
function show(target) {
  const owner = target instanceof Element ? target.closest("[data-tip]") : null;
  tip.hidden = !owner || !byId("popup").hidden;
  if (!owner) return;
  tip.textContent = owner.getAttribute("data-tip");
  const box = owner.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tip;
  const left = box.left + (box.width - width) / 2;
  tip.style.left = `${clamp(left, GAP, innerWidth - width - GAP)}px`;
  tip.style.top = `${box.top > height + 2 * GAP ? box.top - height - GAP : box.bottom + GAP}px`;
}

// A button that appears under a resting mouse has not been pointed at.
document.addEventListener("pointermove", (event) => {
  show(event.pointerType === "mouse" ? event.target : null);
});
document.addEventListener("focusin", () => show(document.querySelector(":focus-visible")));
document.addEventListener("click", () => show(null));
document.addEventListener("keydown", ({ key }) => key === "Escape" && show(null));
watch(() => show(null));
