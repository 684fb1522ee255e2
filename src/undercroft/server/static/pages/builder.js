// The builder: counts change here, and the server says what they cost and whether that is legal.

import { confirmed } from "../shared/confirm.js";
import { byId, control, html } from "../shared/dom.js";
import { answersOf, fetchPage, upload } from "../shared/fetching.js";
import "../shared/once.js";
import { say } from "../shared/words.js";

const MOST = 99; // all that its field has room for; the server says how many are legal

const form = /** @type {HTMLFormElement} */ (byId("builder"));
const faction = /** @type {HTMLSelectElement} */ (byId("faction"));
const search = /** @type {HTMLInputElement} */ (byId("search"));
const picker = document.querySelector("input[type=file]");
const rows = [...form.querySelectorAll("li")]
  .filter((node) => node.dataset.words)
  .map((node) => ({
    node,
    points: Number(node.dataset.points),
    count: /** @type {HTMLInputElement} */ (node.querySelector(".count")),
    leader: /** @type {HTMLInputElement | null} */ (node.querySelector("[type=radio]")),
  }));
const taken = () => rows.filter(({ count }) => Number(count.value));
let [asked, shownFaction, unsaved] = [0, faction.value, "unsaved" in form.dataset];

/** @param {Element} node */
const portraitOf = (node) => /** @type {Node} */ (node.querySelector(".art")?.cloneNode(true));

/** @param {(typeof rows)[number]} row A press on it shows where it can be changed. */
function entry({ node, count, points, leader }) {
  const number = Number(count.value);
  const show = () => {
    node.scrollIntoView({ block: "center" });
    node.querySelector("button")?.focus({ preventScroll: true });
  };
  const own = node.dataset.name ?? "";
  const name = html("span", {}, leader?.checked ? say("{name} (leader)", { name: own }) : own);
  const times = html("b", {}, `${number}×`);
  const cost = html("small", {}, String(number * points));
  return html("li", {}, control({}, show, portraitOf(node), times, name, cost));
}

/** The first Hero taken leads, until another is named. */
function mark() {
  const chosen = taken();
  const spent = chosen.reduce((sum, { count, points }) => sum + Number(count.value) * points, 0);
  for (const row of rows) {
    row.node.classList.toggle("taken", chosen.includes(row));
    row.node.classList.toggle("dear", spent + row.points > Number(form.dataset.points));
    if (row.leader && !chosen.includes(row)) row.leader.checked = false;
  }
  const heroes = chosen.flatMap(({ leader }) => (leader ? [leader] : []));
  if (heroes[0] && !heroes.some(({ checked }) => checked)) heroes[0].checked = true;
  byId("taken").replaceChildren(...chosen.map(entry));
}

/** Who is taken decides the portraits in battle, where no two kinds of fighter look alike. */
function portray() {
  const sent = byId("verdict").querySelector("[data-portraits]")?.getAttribute("data-portraits");
  /** @type {Record<string, string>} */
  const portraits = JSON.parse(sent ?? "{}");
  for (const { node, count } of rows) {
    const art = portraits[count.name.replace("count.", "")];
    if (art) node.querySelector(".art use")?.setAttribute("href", `#${art}`);
  }
  const shown = byId("taken").querySelectorAll(".art");
  taken().forEach(({ node }, n) => shown[n]?.replaceWith(portraitOf(node)));
}

async function review() {
  mark();
  const turn = ++asked;
  const { ok, page } = await fetchPage(form.action, { method: "POST", body: answersOf(form) });
  if (turn !== asked) return;
  const cause = page.querySelector("main p")?.textContent ?? say("Undercroft has stopped.");
  const shown = ok ? page.body.childNodes : [html("p", { class: "error" }, cause)];
  byId("verdict").replaceChildren(...shown);
  portray();
  byId("play").toggleAttribute("disabled", !byId("verdict").querySelector(".good"));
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

/**
 * @param {string} wanted With none, the page offers the faction last imported.
 * @param {string[]} imported ids, for the new page to tell of
 */
async function startAgain(wanted, imported = []) {
  const question = say("Start again with another faction?");
  if (taken().length && !(await confirmed(question, say("Start again")))) {
    faction.value = shownFaction;
    return;
  }
  unsaved = false;
  const name = String(new FormData(form).get("name"));
  const asked = new URLSearchParams({ faction: wanted, name });
  for (const id of imported) asked.append("imported", id);
  location.search = String(asked);
}

faction.addEventListener("change", () => startAgain(faction.value));

if (picker instanceof HTMLInputElement) {
  byId("choose").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [notices, imported] = [/** @type {Node[]} */ ([]), /** @type {string[]} */ ([])];
    for (const file of picker.files ?? []) {
      const { force, problems = [] } = await upload(file, Number(picker.dataset.limit));
      const causes = problems.map(({ where, message }) => `${where && `${where}: `}${message}`);
      const cause = causes[0] ?? say("It holds no fighters, and has been put on the front page.");
      const words = force
        ? say("{file}: imported. Reload to see its fighters.", { file: file.name })
        : `${file.name}: ${cause}`;
      notices.push(html("p", { class: force ? "fault mild" : "fault" }, words));
      if (force) imported.push(force);
    }
    picker.value = "";
    byId("report").replaceChildren(...notices);
    if (imported.length === notices.length) await startAgain("", imported);
  });
}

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
