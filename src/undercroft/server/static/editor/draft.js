// This tab's version of the draft. Edits go one at a time, and each is saved as it is made.
// What cannot be saved stays here, and in the browser's memory if the tab is closed.

import { byId } from "../shared/dom.js";
import { forget, recall, remember } from "../shared/memory.js";
import { refuse } from "../shared/toast.js";
import { History } from "./history.js";

/** @import {Edit, Looking, View} from "./wire.js" */
/**
 * @typedef {object} Job
 * @property {Edit | (() => Edit | undefined)} [edit] A function is asked when its turn comes.
 * @property {string} [typed] what its field shows
 * @property {Partial<Looking>} [look]
 * @property {"undo" | "redo"} [travel]
 * @property {"unchanged" | "deleted" | "apart"} [save]
 * @property {boolean} [newest] give up this tab's version for the library's
 * @property {boolean} [quiet] the author did not ask for it
 * @property {(view: View) => void} [then] unless it is refused
 */
/** @typedef {Pick<View, "revision" | "text" | "looking">} Version */

const [TYPING_PAUSE, RETRY_AFTER, FAILED] = [500, 2000, 500];
const OVERTAKEN = "This was changed in another tab. You now see the newer version.";
const UNSAVED = `unsaved.${location.pathname}`;
const history = new History();

/** @type {View} */
export let view;
/** @type {Map<string, {typed: string, reason: string}>} By path, fields that show what is not saved. */
export const refused = new Map();
export const progress = { away: false, declined: false };
/** @type {Job[]} */
const jobs = [];
/** @type {Job | undefined} */
let typed;
/** @type {Version | undefined} What a closed tab could not save. */
let left;
let [pause, isRemembered, hasMoved] = [0, false, false];

/** @param {string} reason */
export function say(reason) {
  refuse({ reason, rule: "" });
}

export function nextStage() {
  return view.stages.find(({ done }) => !done);
}

/** Whether anything is still to be shown, after the view that is being shown now. */
export function isBehind() {
  return jobs.length > 1 || Boolean(typed);
}

export function isBusy() {
  return jobs.length > 0 || Boolean(typed);
}

/** Those that have had no answer yet. */
export function changes() {
  return [...jobs, ...(typed ? [typed] : [])].filter((job) => job.edit || job.travel);
}

/** @param {() => void} then */
export function open(then) {
  const unsaved = JSON.parse(recall(UNSAVED) || "{}");
  [left, isRemembered] = [unsaved.version, Boolean(unsaved.version)];
  for (const job of [{ then }, ...(unsaved.jobs ?? [])]) send(job);
}

/** @param {Job} job */
export function send(job) {
  const first = !jobs.length;
  clearTimeout(pause);
  jobs.push(...(typed && typed !== job ? [typed] : []), job);
  typed = undefined;
  report();
  if (first) work();
}

/** @param {Job} job It is sent when the typing pauses, or before anything else. */
export function type(job) {
  clearTimeout(pause);
  typed = job;
  report();
  pause = setTimeout(flush, TYPING_PAUSE);
}

export function flush() {
  if (typed) send(typed);
}

function report() {
  if (!isUnsaved() && isRemembered && !left) {
    forget(UNSAVED);
    isRemembered = false;
  } else if (progress.away || view?.ahead) setAside();
  document.dispatchEvent(new Event("progress"));
}

function isUnsaved() {
  return !hasMoved && (Boolean(view?.ahead) || changes().length > 0);
}

function setAside() {
  if (!view || !isUnsaved()) return;
  const { revision, text, looking } = view;
  const waiting = jobs.concat(typed ?? []).map(({ edit, look, typed }) => ({ edit, look, typed }));
  remember(UNSAVED, JSON.stringify({ version: { revision, text, looking }, jobs: waiting }));
  isRemembered = true;
}

/** @param {Version} version */
export function held({ text }) {
  return { game: document.body.dataset.game, text };
}

/** @param {object} body */
export function post(body) {
  return fetch(location.href, { method: "POST", body: JSON.stringify(body) });
}

/**
 * @param {object} body
 * @returns {Promise<View & {moved?: string}>} however long the server is away
 */
async function insist(body) {
  const refusal = "The server could not do that.";
  for (;;) {
    const reply = await post(body)
      .then((each) => (each.status === FAILED ? { refusal } : each.json()))
      .catch(() => undefined);
    progress.away = !reply;
    if (reply) return reply;
    report();
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
}

async function work() {
  while (jobs.length) {
    try {
      await run(jobs[0]);
    } finally {
      jobs.shift();
    }
  }
  report();
}

/** @param {Job} job */
async function run(job) {
  const [before, past] = [view ?? left, job.travel && history.peek(job.travel)];
  const asked = typeof job.edit === "function" ? job.edit() : job.edit;
  const edit = past ? { do: "restore", text: past.text } : asked;
  const field = edit?.do === "set" ? String(edit.path) : "";
  const reply = await insist({
    revision: before?.revision,
    held: before && !job.newest ? { ...held(before), before: history.before(field) } : undefined,
    looking: past ? past.looking : lookingFor(before, job, edit),
    edit,
    save: job.save,
  });
  left = undefined;
  if (reply.moved) return move(reply.moved);
  if (job.newest && job.quiet && isBehind()) return; // those edits were meant for this version
  judge(job, edit, reply.refusal);
  if (!reply.looking) return;
  const isFirst = !view;
  view = reply;
  if (view.revision && location.search) window.history.replaceState(null, "", location.pathname);
  if (isFirst) history.resume(view.revision);
  else if (past && job.travel && !reply.refusal) history.travel(job.travel, before);
  else if (before.text !== view.text) history.record(before, field);
  for (const way of /** @type {const} */ (["undo", "redo"])) {
    byId(way).setAttribute("aria-disabled", String(!history.peek(way)));
  }
  // A field that has the focus would go on showing its old value.
  if (job.newest) (document.getElementById("board") ?? byId("arena")).focus({ preventScroll: true });
  if (job.newest && job.quiet) say(OVERTAKEN);
  document.dispatchEvent(new Event("shown"));
  if (!reply.refusal) job.then?.(view);
  // With nothing of its own to lose, a tab follows the library.
  const isStale = view.obstacle === "overtaken" && !view.ahead;
  if (isStale && !isBehind()) send({ newest: true, quiet: true });
}

/**
 * @param {Job} job
 * @param {Edit | undefined} edit
 * @param {string} reason why it was refused, if it was
 */
function judge(job, edit, reason) {
  if (job.newest || ["remove", "shift", "restore"].includes(edit?.do ?? "")) refused.clear();
  if (job.typed !== undefined && reason) {
    const why = job.typed === edit?.value ? reason : "That is not a number.";
    refused.set(String(edit?.path), { typed: job.typed, reason: why });
  } else if (reason) say(reason);
  else if (!job.quiet) {
    refused.delete(String(edit?.path));
    document.dispatchEvent(new Event("played"));
  }
  if (!job.quiet) progress.declined = Boolean(reason && edit) && job.typed === undefined;
}

/** @param {string} address of the quest that this tab's version has become */
function move(address) {
  hasMoved = true;
  report();
  location.replace(address);
}

/**
 * @param {Version | undefined} version
 * @param {Job} job
 * @param {Edit | undefined} edit
 */
function lookingFor(version, { look = {}, newest }, edit) {
  const looking = { ...version?.looking, ...look, ...(newest && { path: "", touched: [] }) };
  if ("path" in look || ["remove", "shift", "use"].includes(edit?.do ?? "")) looking.touched = [];
  if (edit?.do === "set" && looking.touched && !looking.touched.includes(String(edit.path))) {
    looking.touched = [...looking.touched, String(edit.path)].slice(-100);
  }
  if (edit?.do === "remove" && `${looking.path}.`.startsWith(`${edit.path}.`)) looking.path = "";
  return looking;
}

addEventListener("beforeunload", (event) => {
  flush();
  if (isUnsaved()) event.preventDefault();
});
addEventListener("pagehide", () => {
  if (view) history.shelve(view.revision);
  setAside();
});
