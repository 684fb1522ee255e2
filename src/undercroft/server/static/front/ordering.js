// Changing the order of a book's quests, and of its series.

import { byId } from "../shared/dom.js";

const form = /** @type {HTMLFormElement} */ (byId("ordering"));

/** @param {Element} item A quest that is at the end of its series goes on into the next. */
function moveOn(item, /** @type {boolean} */ isLater) {
  const beside = (/** @type {Element | null} */ each) =>
    isLater ? each?.nextElementSibling : each?.previousElementSibling;
  const neighbour = beside(item);
  if (neighbour) return isLater ? neighbour.after(item) : neighbour.before(item);
  const list = item.matches("li") && beside(item.closest("section"))?.querySelector("ol");
  if (list) list[isLater ? "prepend" : "append"](item);
}

form.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement && target.dataset.move)) return;
  const item = /** @type {Element} */ (target.closest("li, section"));
  const before = target.getBoundingClientRect().top;
  moveOn(item, target.dataset.move === "1");
  // So that the same button is still under the finger, for the next press.
  scrollBy(0, target.getBoundingClientRect().top - before);
  target.focus({ preventScroll: true });
});

form.addEventListener("formdata", ({ formData }) => {
  const order = [...form.querySelectorAll("section")].map((series) => [
    series.dataset.series,
    [...series.querySelectorAll("li")].map(({ dataset }) => dataset.quest),
  ]);
  formData.set("order", JSON.stringify(order));
});
