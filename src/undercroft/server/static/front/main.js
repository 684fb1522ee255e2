// The front page: each card's menu, and renaming and deleting from it.

import { confirmed } from "../shared/confirm.js";
import { byId, html } from "../shared/dom.js";
import "../shared/once.js";
import { say } from "../shared/words.js";
import { refresh, showFresh } from "./shelves.js";

const renaming = /** @type {HTMLDialogElement} */ (byId("renaming"));
const nameForm = /** @type {HTMLFormElement} */ (renaming.querySelector("form"));
const nameBox = /** @type {HTMLInputElement} */ (renaming.querySelector("input"));

/** @param {Element | null} spared */
function closeMenus(spared = null) {
  for (const menu of document.querySelectorAll(".actions[open]")) {
    if (menu === spared) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
    menu.removeAttribute("open");
  }
}

/** @param {HTMLFormElement} form It is sent in place, so that a long page keeps its position. */
async function send(form) {
  const section = document.activeElement?.closest("section")?.id;
  const body = new URLSearchParams(form === nameForm ? { name: nameBox.value } : {});
  const address = form.getAttribute("action") ?? "";
  const isOwnEnd = address === `${location.pathname}/remove`; // of the book whose page this is
  const fault = await refresh(`${address}?from=${isOwnEnd ? "/" : location.pathname}`, { method: "POST", body });
  if (isOwnEnd && !fault) return location.replace("/#library");
  if (fault) {
    byId("report").replaceChildren(html("p", { class: "fault" }, fault));
    return byId("report").scrollIntoView({ block: "center" });
  }
  const same = document.querySelector(`.actions:has([data-rename="${address}"]) summary`);
  const next = same ?? (section && document.querySelector(`#${section} .actions summary`));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  closeMenus(target.closest("summary")?.parentElement);
  if (target.id === "leave-name") renaming.close();
  if (!target.dataset.rename) return;
  nameForm.setAttribute("action", target.dataset.rename);
  nameBox.value = target.dataset.name ?? "";
  renaming.showModal();
  nameBox.select();
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form !== nameForm && !form.dataset.confirm) return;
  event.preventDefault();
  renaming.close();
  if (!form.dataset.confirm || (await confirmed(form.dataset.confirm, say("Delete")))) send(form);
});

showFresh();

// The Back button would otherwise show the saved games as they were before play.
addEventListener("pageshow", (event) => event.persisted && location.reload());
