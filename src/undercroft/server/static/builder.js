// The builder: counts change here, and the server says what they cost and whether that is legal.

import { confirmed } from "./confirm.js";
import { byId, html } from "./dom.js";

const MOST = 15;

const form = /** @type {HTMLFormElement} */ (byId("builder"));
const faction = /** @type {HTMLSelectElement} */ (byId("faction"));
const search = /** @type {HTMLInputElement} */ (byId("search"));
const rows = [...form.querySelectorAll("li")]
  .filter((node) => node.dataset.words)
  .map((node) => ({
    node,
    count: /** @type {HTMLInputElement} */ (node.querySelector(".count")),
    leader: /** @type {HTMLInputElement | null} */ (node.querySelector("[type=radio]")),
  }));
const taken = () => rows.filter(({ count }) => Number(count.value));
let [asked, shownFaction, unsaved] = [0, faction.value, false];

/** The first Hero taken leads, until another is named. */
function mark() {
  const chosen = taken();
  for (const row of rows) {
    row.node.classList.toggle("taken", chosen.includes(row));
    if (row.leader && !chosen.includes(row)) row.leader.checked = false;
  }
  const heroes = chosen.flatMap(({ leader }) => (leader ? [leader] : []));
  if (heroes[0] && !heroes.some(({ checked }) => checked)) heroes[0].checked = true;
}

async function review() {
  mark();
  const [turn, body] = [++asked, new URLSearchParams()];
  for (const [name, value] of new FormData(form)) body.append(name, String(value));
  const reply = await fetch(form.action, { method: "POST", body }).catch(() => null);
  const page = new DOMParser().parseFromString((await reply?.text()) ?? "", "text/html");
  if (turn !== asked) return;
  const cause = page.querySelector("main p")?.textContent ?? "Undercroft has stopped.";
  const shown = reply?.ok ? page.body.childNodes : [html("p", { class: "error" }, cause)];
  byId("verdict").replaceChildren(...shown);
}

for (const { node, count, leader } of rows) {
  /** @param {number} number */
  const take = (number) => {
    count.value = String(Math.max(0, Math.min(MOST, number)));
    unsaved = true;
    review();
  };
  for (const button of node.querySelectorAll("button")) {
    button.addEventListener("click", () => take(Number(count.value) + Number(button.dataset.step)));
  }
  leader?.addEventListener("change", () => take(Math.max(1, Number(count.value))));
}

faction.addEventListener("change", async () => {
  if (taken().length && !(await confirmed("Start again with another faction?", "Start again"))) {
    faction.value = shownFaction;
    return;
  }
  unsaved = false;
  const name = String(new FormData(form).get("name"));
  location.search = String(new URLSearchParams({ faction: faction.value, name }));
});

search.addEventListener("input", () => {
  const wanted = search.value.trim().toLowerCase();
  for (const row of rows.filter(({ node }) => byId("allies").contains(node))) {
    row.node.hidden = !row.node.dataset.words?.includes(wanted) && !Number(row.count.value);
  }
});
search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());

form.addEventListener("submit", () => (unsaved = false));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
// The Back button brings the counts back, but not what the server said of them.
addEventListener("pageshow", review);
