// Importing files that are dropped on the front page, or chosen there.

import { byId, control, html } from "../shared/dom.js";
import { upload } from "../shared/fetching.js";
import { say, sayCount } from "../shared/words.js";
import { bundled, chosen, dropped } from "./folders.js";
import { showProgress, watch } from "./progress.js";
import { refresh, showFresh } from "./shelves.js";

/** @import {Problem, Reply} from "../shared/fetching.js" */
/** @import {Dropped} from "./folders.js" */
/** @typedef {"all" | "part" | "none" | "known"} Verdict */
/** @typedef {{names: string[], problems: Problem[], verdict: Verdict}} Account Of like files. */

const picker = /** @type {HTMLInputElement} */ (byId("file"));
const folderPicker = /** @type {HTMLInputElement} */ (byId("folder"));
const veil = byId("veil");

// What is dropped while another import runs waits for its turn.
let running = Promise.resolve();

/** @param {Account} account */
function notice({ names, problems, verdict }) {
  const lines = problems.map(({ where, message }) =>
    html("li", {}, where && where !== "file" ? `${where}: ${message}` : message),
  );
  const [count, files] = [names.length, { files: names.join(", ") }];
  const titles = {
    all: sayCount("{files} was imported", "{files} were imported", count, files),
    part: sayCount("{files} was imported in part", "{files} were imported in part", count, files),
    none: sayCount("{files} was not imported", "{files} were not imported", count, files),
    known: sayCount("{files} was here already", "{files} were here already", count, files),
  };
  const title = html("h3", {}, titles[verdict]);
  const look = verdict === "none" ? "fault" : "fault mild";
  return html("div", { class: look }, title, html("ul", {}, ...lines));
}

/** @param {Dropped} file A zip, which is a backup, a pack or a book, may be far larger than any other. */
async function send(file) {
  const [limit, large] = [Number(picker.dataset.limit), Number(picker.dataset.largeLimit)];
  if (!(file instanceof File)) return upload(await bundled(file), large, "&folder");
  const start = await file.slice(0, 64).text().catch(() => "");
  if (start.includes("undercroft-backup.json")) return upload(file, large, "&backup");
  return start.startsWith("PK") ? upload(file, Number(picker.dataset.packLimit), "&zip") : upload(file, limit);
}

/** @param {Reply} reply @returns {Verdict} */
function verdictOn({ quest, quests, force, pack, game, backup, was_listed, problems = [] }) {
  if (was_listed) return "known";
  if (quests || backup) return problems.length ? "part" : "all";
  return (quest ?? force ?? pack ?? game) ? "all" : "none";
}

/** @param {Dropped[]} files One that is refused is sent again after any pack that it may need. */
async function sendAll(files) {
  /** @type {Map<Dropped, Reply>} */
  const replies = new Map();
  // Fighters first, since a roster is matched against them.
  const isData = (/** @type {Dropped} */ file) => Number(/\.(json|toml)$/i.test(file.name));
  const due = files.sort((a, b) => isData(b) - isData(a));
  for (const file of due) {
    showProgress(say("Reading {file}…", { file: file.name }), due[1] ? { value: replies.size, max: due.length } : {});
    let isSending = true;
    watch(() => isSending);
    const reply = await send(file);
    isSending = false;
    replies.set(file, reply);
    for (const [other, refusal] of reply.pack ? [...replies] : []) {
      if (verdictOn(refusal) === "none" && replies.delete(other)) due.push(other);
    }
  }
  // Packs that need each other are told so only once all of them have been seen.
  const unmet = [...replies].filter(([, { problems }]) => problems?.[0]?.where.endsWith(", needs"));
  for (const [file] of unmet.slice(0, -1)) replies.set(file, await send(file));
  return replies;
}

/** @param {Iterable<[{name: string}, Reply]>} replies */
async function tell(replies) {
  const fresh = new URLSearchParams();
  /** @type {Map<string, Account>} */
  const accounts = new Map();
  for (const [file, reply] of replies) {
    const { quest, quests, book, force, pack, game, was_listed, remark } = reply;
    for (const each of book ? [book] : quests ?? [quest ?? force ?? pack ?? game ?? []].flat()) {
      fresh.append(was_listed ? "listed" : "imported", each);
    }
    const problems = [...(remark ? [{ where: "", message: remark }] : []), ...(reply.problems ?? [])];
    const verdict = verdictOn(reply);
    const key = JSON.stringify([verdict, problems]);
    const names = [...(accounts.get(key)?.names ?? []), file.name];
    accounts.set(key, { names, problems, verdict });
  }
  await refresh(`/?${fresh}`);
  const isPlain = [...accounts.values()].every((each) => !each.problems[0] && each.verdict === "all");
  const notices = isPlain ? [] : [...accounts.values()].map(notice);
  // The notices are at the head of the page, and the new cards far below.
  const onward = showFresh() && notices[0] ? [control({}, showFresh, say("Show what was imported"))] : [];
  byId("report").replaceChildren(...notices, ...onward);
  notices[0]?.scrollIntoView({ block: "center" });
}

/** @param {Dropped[]} files */
function enqueue(files) {
  running = running.then(() => sendAll(files)).then(tell).catch(reportError);
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.id === "choose") picker.click();
  if (target instanceof Element && target.id === "choose-folder") folderPicker.click();
});
for (const input of [picker, folderPicker]) {
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    if (files[0]) enqueue(input === picker ? files : [chosen(files)]);
    input.value = "";
  });
}

/** The page was loaded again while a book was being read. */
async function catchUp() {
  const name = await watch(Boolean);
  const reply = await (await fetch("/library/reading/last")).json();
  await tell([[{ name }, reply]]);
}

if (byId("report").hasAttribute("data-reading")) running = catchUp().catch(reportError);

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  veil.hidden = false;
});
veil.addEventListener("dragleave", () => (veil.hidden = true));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  veil.hidden = true;
  if (event.dataTransfer?.files.length) enqueue(dropped(event.dataTransfer));
});
