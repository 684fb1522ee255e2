// Importing files that are dropped on the front page, or chosen there.

import { byId, control, html } from "../shared/dom.js";
import { upload } from "../shared/fetching.js";
import { refresh } from "./shelves.js";

/** @import {Problem} from "../shared/fetching.js" */
/** @typedef {{names: string[], problems: Problem[], verdict: string}} Account Of like files. */

const picker = /** @type {HTMLInputElement} */ (byId("file"));
const veil = byId("veil");

/** @param {Account} account */
function notice({ names, problems, verdict }) {
  const lines = problems.map(({ where, message }) =>
    html("li", {}, where && where !== "file" ? `${where}: ${message}` : message),
  );
  const title = html("h3", {}, `${names.join(", ")} ${names[1] ? "were" : "was"} ${verdict}`);
  const look = verdict === "not imported" ? "fault" : "fault mild";
  return html("div", { class: look }, title, html("ul", {}, ...lines));
}

/** @param {File[]} files */
async function importAll(files) {
  const fresh = new URLSearchParams();
  /** @type {Map<string, Account>} */
  const accounts = new Map();
  // Fighters first, since a roster is matched against them.
  const isData = (/** @type {File} */ file) => Number(/\.(json|toml)$/i.test(file.name));
  for (const file of files.sort((a, b) => isData(b) - isData(a))) {
    byId("report").replaceChildren(html("p", {}, `Reading ${file.name}…`));
    const reply = await upload(file, Number(picker.dataset.limit));
    const { quest, quests, force, game, problems = [] } = reply;
    const kept = quests ?? [quest ?? force ?? game ?? []].flat();
    for (const each of kept) fresh.append("imported", each);
    const verdict = quests ? "imported in part" : kept.length ? "imported" : "not imported";
    if (!problems.length) continue;
    const key = JSON.stringify([verdict, problems]);
    const names = [...(accounts.get(key)?.names ?? []), file.name];
    accounts.set(key, { names, problems, verdict });
  }
  if (fresh.size) await refresh(`/?${fresh}`);
  const notices = [...accounts.values()].map(notice);
  const first = document.querySelector(".fresh :is(.primary, .button)");
  for (const more of document.querySelectorAll(".more:has(.fresh)")) more.setAttribute("open", "");
  // The notices are at the head of the page, and the new cards far below.
  const show = () => first?.scrollIntoView({ block: "center" });
  const onward = first && notices[0] ? [control({}, show, "Show what was imported")] : [];
  byId("report").replaceChildren(...notices, ...onward);
  (notices[0] ?? first)?.scrollIntoView({ block: "center" });
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.id === "choose") picker.click();
});
picker.addEventListener("change", async () => {
  await importAll([...(picker.files ?? [])]);
  picker.value = "";
});

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  veil.hidden = false;
});
veil.addEventListener("dragleave", () => (veil.hidden = true));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  veil.hidden = true;
  if (event.dataTransfer?.files.length) importAll([...event.dataTransfer.files]);
});
