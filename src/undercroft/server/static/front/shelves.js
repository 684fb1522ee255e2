// The front page's lists: drawing them anew in place, and finding things in them.

import { byId } from "../shared/dom.js";
import { fetchPage } from "../shared/fetching.js";
import { say } from "../shared/words.js";

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLElement[]} */ ([...byId("shelves").querySelectorAll(selector)]);
}

function sought() {
  const box = document.getElementById("find");
  return box instanceof HTMLInputElement ? box.value : "";
}

/** @param {string} text Without its case, accents and apostrophes, which people do not type. */
function plain(text) {
  return text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();
}

function sift() {
  const words = plain(sought()).split(/\s+/).filter(Boolean);
  const searching = words.length > 0;
  if (!searching && !document.body.classList.contains("searching")) return;
  document.body.classList.toggle("searching", searching);
  const fits = (text = "") => words.every((word) => plain(text).includes(word));
  let count = 0;
  for (const card of all("[data-find]")) {
    // A book lists those of its quests that are sought, unless it is sought itself.
    const isSought = fits(card.dataset.find);
    const titles = /** @type {HTMLElement[]} */ ([...card.querySelectorAll("[data-title]")]);
    for (const each of titles) each.hidden = isSought || !fits(`${card.dataset.find} ${each.dataset.title}`);
    const hits = isSought ? 1 : titles.filter(({ hidden }) => !hidden).length;
    card.hidden = !hits;
    count += hits;
  }
  for (const more of all(".more")) more.toggleAttribute("open", searching);
  for (const section of all("section")) {
    section.hidden = searching && !section.querySelector("[data-find]:not([hidden])");
  }
  const found = document.getElementById("found");
  const told = count ? say("{count} found", { count }) : say("Nothing found");
  if (found) found.textContent = searching ? told : "";
}

/**
 * Fetch the front page, or send a form that leads to it, and show its lists with the same
 * ones unfolded. Any other page is a refusal, whose reason is returned.
 * @param {string} address
 * @param {RequestInit} request
 */
export async function refresh(address, request = {}) {
  const { page } = await fetchPage(address, request);
  const shelves = page.getElementById("shelves");
  if (!shelves) return page.querySelector(".fault")?.textContent ?? say("Undercroft has stopped.");
  const [words, unfolded] = [sought(), all("section:has(.more[open])").map(({ id }) => id)];
  byId("shelves").replaceChildren(...shelves.children);
  for (const id of unfolded) document.querySelector(`#${id} .more`)?.setAttribute("open", "");
  const box = document.getElementById("find");
  if (box instanceof HTMLInputElement && request.method) box.value = words;
  sift();
  return "";
}

/** Unfold the cards that are marked as new, and go to the first, whose chief button is returned. */
export function showFresh() {
  for (const more of all(".more:has(.fresh)")) more.setAttribute("open", "");
  const [first] = all(".fresh :is(.primary, .button)");
  first?.scrollIntoView({ block: "center" });
  first?.focus({ preventScroll: true });
  return first;
}

byId("shelves").addEventListener("input", sift);

// After Back from something that was found, the search is as it was.
byId("shelves").addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) history.replaceState({ ...history.state, sought: sought() }, "");
});
const finder = document.getElementById("find");
if (finder instanceof HTMLInputElement && history.state?.sought) {
  finder.value = history.state.sought;
  history.replaceState({ ...history.state, sought: "" }, "");
  sift();
}
