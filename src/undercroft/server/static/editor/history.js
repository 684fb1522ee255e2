// Undo and redo: whole versions of the draft, which this tab keeps over a reload or a game.

import { recall, remember } from "../shared/memory.js";

/** @import {Looking} from "./wire.js" */
/** @typedef {{text: string, looking: Looking}} Version */
/** @typedef {"undo" | "redo"} Way */

const [MOST, SHELVED] = [200, 40];
const KEY = `history.${location.pathname}`;

export class History {
  /** @type {Record<Way, Version[]>} */
  #stacks = { undo: [], redo: [] };
  #field = "";

  /** @param {Way} way */
  peek(way) {
    return this.#stacks[way].at(-1);
  }

  /**
   * @param {string} field
   * @returns {string | undefined} the text as it was, if a run of typing in it is under way
   */
  before(field) {
    return field && field === this.#field ? this.peek("undo")?.text : undefined;
  }

  /**
   * @param {Version} left
   * @param {string} field what was typed in, if anything: a run of typing is one step
   */
  record({ text, looking }, field) {
    if (!field || field !== this.#field) this.#stacks.undo.push({ text, looking });
    this.#stacks = { undo: this.#stacks.undo.slice(-MOST), redo: [] };
    this.#field = field;
  }

  /**
   * @param {Way} way
   * @param {Version} left
   */
  travel(way, { text, looking }) {
    this.#stacks[way].pop();
    this.#stacks[way === "undo" ? "redo" : "undo"].push({ text, looking });
    this.#field = "";
  }

  /** @param {string} revision */
  shelve(revision) {
    const [undo, redo] = [this.#stacks.undo, this.#stacks.redo].map((all) => all.slice(-SHELVED));
    remember(KEY, JSON.stringify({ revision, stacks: { undo, redo } }), "sessionStorage");
  }

  /** @param {string} revision */
  resume(revision) {
    const shelved = JSON.parse(recall(KEY, "sessionStorage") ?? "{}");
    if (shelved.revision === revision) this.#stacks = shelved.stacks;
  }
}
