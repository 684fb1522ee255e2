// Importing files that are dropped on the front page, or chosen there.

import { byId, control, html } from "../shared/dom.js";
import { upload } from "../shared/fetching.js";
import { refresh, showFresh } from "./shelves.js";

/** @import {Problem, Reply} from "../shared/fetching.js" */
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

/** @param {File} file A backup may be far larger than any other. */
async function send(file) {
  const start = await file.slice(0, 64).text().catch(() => "");
  if (!start.includes("undercroft-backup.json")) return upload(file, Number(picker.dataset.limit));
  return upload(file, Number(picker.dataset.backupLimit), "&backup");
}

/** @param {Reply} reply */
function verdictOn({ quest, quests, force, game, backup, was_listed, problems = [] }) {
  if (was_listed) return "here already";
  if (quests || backup) return problems.length ? "imported in part" : "imported";
  return (quest ?? force ?? game) ? "imported" : "not imported";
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
    const reply = await send(file);
    const { quest, quests, force, game, was_listed, remark } = reply;
    for (const each of quests ?? [quest ?? force ?? game ?? []].flat()) {
      fresh.append(was_listed ? "listed" : "imported", each);
    }
    const problems = [...(remark ? [{ where: "", message: remark }] : []), ...(reply.problems ?? [])];
    const verdict = verdictOn(reply);
    const key = JSON.stringify([verdict, problems]);
    const names = [...(accounts.get(key)?.names ?? []), file.name];
    accounts.set(key, { names, problems, verdict });
  }
  await refresh(`/?${fresh}`);
  const isPlain = [...accounts.values()].every((each) => !each.problems[0] && each.verdict === "imported");
  const notices = isPlain ? [] : [...accounts.values()].map(notice);
  // The notices are at the head of the page, and the new cards far below.
  const onward = showFresh() && notices[0] ? [control({}, showFresh, "Show what was imported")] : [];
  byId("report").replaceChildren(...notices, ...onward);
  notices[0]?.scrollIntoView({ block: "center" });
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
