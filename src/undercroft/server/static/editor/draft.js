// The draft as the server last showed it. Edits go one at a time, and each is saved as it is made.

import { byId } from "../shared/dom.js";
import { refuse } from "../shared/toast.js";
import { History } from "./history.js";

/** @import {Edit, Looking, View} from "./wire.js" */
/**
 * @typedef {object} Job
 * @property {Edit | (() => Edit | undefined)} [edit] A function is asked when its turn comes.
 * @property {Partial<Looking>} [look]
 * @property {"undo" | "redo"} [travel]
 * @property {(view: View) => void} [then] unless it is refused
 */

const [TYPING_PAUSE, RETRY_AFTER, CONFLICT] = [500, 2000, 409];
const OVERTAKEN = "This was changed in another tab. You now see the newer version.";
const history = new History();

/** @type {View} */
export let view;
/** @type {Job[]} */
const jobs = [];
/** @type {Job | undefined} */
let typed;
let pause = 0;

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

/** @param {Job} job */
export function send(job) {
  const first = !jobs.length;
  clearTimeout(pause);
  jobs.push(...(typed && typed !== job ? [typed] : []), job);
  typed = undefined;
  status("busy", "Saving…");
  if (first) work();
}

/** @param {Job} job It is sent when the typing pauses, or before anything else. */
export function type(job) {
  clearTimeout(pause);
  typed = job;
  status("busy", "Saving…");
  pause = setTimeout(flush, TYPING_PAUSE);
}

export function flush() {
  if (typed) send(typed);
}

/**
 * @param {"busy" | "ready" | "away"} state
 * @param {string} words
 */
function status(state, words) {
  document.body.dataset.state = state;
  byId("saved").textContent = words;
}

/** @param {object} body */
export function post(body) {
  return fetch(location.pathname, { method: "POST", body: JSON.stringify(body) });
}

/**
 * @param {object} body
 * @returns {Promise<[number, View]>} however long the server is away
 */
async function insist(body) {
  for (;;) {
    try {
      const reply = await post(body);
      const refusal = "The server could not do that.";
      return [reply.status, await reply.json().catch(() => ({ refusal }))];
    } catch {
      status("away", "Not saved: the server is away. Trying again…");
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
    }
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
  if (!typed) status("ready", "Saved");
}

/** @param {Job} job */
async function run(job) {
  const [before, past] = [view, job.travel && history.peek(job.travel)];
  const asked = typeof job.edit === "function" ? job.edit() : job.edit;
  const edit = past ? { do: "restore", text: past.text } : asked;
  const looking = past ? past.looking : lookingFor(job, edit);
  const [code, reply] = await insist({ revision: before?.revision, looking, edit });
  if (reply.refusal) say(reply.refusal);
  else document.dispatchEvent(new Event("played"));
  if (!reply.revision) return;
  view = reply;
  const isOvertaken = code === CONFLICT || (before && !edit && view.revision !== before.revision);
  if (isOvertaken) jobs.length = 1; // the rest were meant for a draft that is gone
  if (isOvertaken && !edit) say(OVERTAKEN);
  if (!before) history.resume(view.revision);
  else if (past && job.travel && !reply.refusal) history.travel(job.travel, before);
  else if (before.text !== view.text) {
    history.record(before, edit?.do === "set" && !reply.refusal ? String(edit.path) : "");
  }
  for (const way of /** @type {const} */ (["undo", "redo"])) {
    byId(way).setAttribute("aria-disabled", String(!history.peek(way)));
  }
  document.dispatchEvent(new Event("shown"));
  if (!reply.refusal) job.then?.(view);
}

/**
 * @param {Job} job
 * @param {Edit | undefined} edit
 */
function lookingFor({ look = {} }, edit) {
  const looking = { ...view?.looking, ...look };
  if ("path" in look || ["remove", "shift", "use"].includes(edit?.do ?? "")) looking.touched = [];
  if (edit?.do === "set" && looking.touched && !looking.touched.includes(String(edit.path))) {
    looking.touched = [...looking.touched, String(edit.path)].slice(-100);
  }
  if (edit?.do === "remove" && `${looking.path}.`.startsWith(`${edit.path}.`)) looking.path = "";
  return looking;
}

addEventListener("beforeunload", (event) => {
  flush();
  if (jobs.some((job) => job.edit || job.travel)) event.preventDefault();
});
addEventListener("pagehide", () => view && history.shelve(view.revision));
