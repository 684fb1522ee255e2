// The workshop's page: turning to a pack's pages, and the buttons that are not a form's fields.

import { changes, isBehind, open, send, view } from "../editor/draft.js";
import { panel, showPanel } from "../editor/fields.js";
import { focusOn } from "../editor/focus.js";
import "../editor/status.js";
import { confirmed } from "../shared/confirm.js";
import { byId } from "../shared/dom.js";
import "./portrait.js";
import { leave } from "./saved.js";
import "./trials.js";

/** @import {View} from "../editor/wire.js" */

let [page, isTurning] = /** @type {[string | undefined, boolean]} */ ([undefined, true]);

/** The address's fragment names the page, so that Back and a reload come to the same one. */
function turn() {
  const look = { section: decodeURIComponent(location.hash.slice(1)), touched: [], unfolded: [] };
  isTurning = true;
  send({ look, then: () => (isTurning = false) });
}

document.addEventListener("shown", () => {
  if (page === undefined && isBehind()) return;
  const [{ section }, isFirst] = [view.looking, page === undefined];
  byId("title").textContent = view.name;
  document.title = `${view.title} · Workshop · Undercroft`;
  showPanel();
  if (section === page) return;
  page = section;
  if (!isBehind() && section !== decodeURIComponent(location.hash.slice(1))) {
    history[isTurning ? "replaceState" : "pushState"](null, "", `#${section}`);
  }
  const first = document.getElementById("new-name") ?? (isFirst ? null : panel.querySelector("h2"));
  first?.focus({ preventScroll: true });
});

/**
 * @param {HTMLElement} form
 * @param {string} model
 */
function make(form, model) {
  const said = new FormData(/** @type {HTMLFormElement} */ (form));
  const replaces = Boolean(model) && said.get("how") === "replace";
  const edit = { do: "make", section: form.dataset.make, name: said.get("name"), model, replaces };
  // A copy that has no name of its own yet wants one first.
  const then = () => edit.name || replaces || focusOn(`${view.looking.section}.name`, false);
  if (!changes().some((job) => job.then)) send({ edit, then });
}

/**
 * @param {string} how
 * @param {unknown} value
 */
function quest(how, value) {
  /** @param {View} shown */
  const then = ({ address }) => address && leave(() => location.assign(address));
  if (!changes().some((job) => job.then)) send({ edit: { do: "quest", how, value }, then });
}

/** @param {DOMStringMap} about */
async function remove({ delete: path, question }) {
  if (!question || (await confirmed(question, "Delete"))) send({ edit: { do: "delete", path } });
}

/** @param {string} path of a field or a card that has a fault */
function visit(path) {
  const node = document.getElementById(`row:${path}`) ?? document.getElementById(`card:${path}`);
  node?.querySelector(":scope > details")?.setAttribute("open", "");
  for (let fold = node?.closest("details"); fold; fold = fold.parentElement?.closest("details")) {
    fold.open = true;
  }
  node?.scrollIntoView({ block: "center" });
  focusOn(path, false);
}

panel.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button || detail > 1) return;
  const about = button.dataset;
  if (about.model && button.form) make(button.form, about.model);
  else if (about.quest) quest(about.quest, about.value);
  else if (about.delete) remove(about);
  else if (about.visit) visit(about.visit);
  else if (about.copy) {
    const then = () => focusOn(`${view.looking.section}.name`, false);
    send({ edit: { do: "make", section: about.section, model: about.copy }, then });
  }
});

panel.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.dataset.make) make(form, "");
  else if (form.id === "new-quest") quest("new", new FormData(form).get("name"));
  else return;
  event.preventDefault();
});

panel.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement)) return;
  const { id, value, dataset } = target;
  if (id === "put-in") quest("put-in", value);
  if (id === "lift" && value) {
    target.value = "";
    send({ edit: { do: "lift", path: dataset.lift, quest: value } });
  }
});

// The pages that these lead to read the pack from the library.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest('a.button[href^="/"]');
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  leave(() => location.assign(link.href));
});

addEventListener("keydown", (event) => {
  const { key, target, shiftKey, ctrlKey, metaKey } = event;
  const isTyping = target instanceof Element && target.matches("textarea, [type=text], [type=number]");
  if (isTyping || !(ctrlKey || metaKey) || !/^[zy]$/i.test(key)) return;
  event.preventDefault();
  send({ travel: key === "y" || shiftKey ? "redo" : "undo" });
});
byId("undo").addEventListener("click", () => send({ travel: "undo" }));
byId("redo").addEventListener("click", () => send({ travel: "redo" }));
addEventListener("hashchange", turn);
// The editor may have changed a quest meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && send({ quiet: true }));

open(() => {});
turn();
