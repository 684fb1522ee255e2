// Asking the server for a page, to take a part of it; and sending it a file.

import { say } from "./words.js";

/** @typedef {{where: string, message: string}} Problem */
/** @typedef {{quest?: string, quests?: string[], book?: string, force?: string, pack?: string, game?: string, backup?: boolean, was_listed?: boolean, remark?: string, problems?: Problem[]}} Reply */

/**
 * @param {string} address
 * @param {RequestInit} request
 * @returns {Promise<{ok: boolean, page: Document}>} an empty page if the server does not answer
 */
export async function fetchPage(address, request = {}) {
  const reply = await fetch(address, request).catch(() => null);
  const text = (await reply?.text().catch(() => "")) ?? "";
  return { ok: Boolean(reply?.ok), page: new DOMParser().parseFromString(text, "text/html") };
}

/** @param {HTMLFormElement} form */
export function answersOf(form) {
  return new URLSearchParams([...new FormData(form)].map((pair) => pair.map(String)));
}

/**
 * @param {File} file
 * @param {number} limit in bytes
 * @param {string} more for the address's query
 * @returns {Promise<Reply>}
 */
export async function upload(file, limit, more = "") {
  // A byte past the limit is enough for the server to refuse it, and say why.
  const body = file.slice(0, limit + 1);
  try {
    const address = `/library?name=${encodeURIComponent(file.name)}${more}`;
    return await (await fetch(address, { method: "POST", body })).json();
  } catch {
    return { problems: [{ where: "", message: say("It cannot be read, or Undercroft has stopped.") }] };
  }
}
