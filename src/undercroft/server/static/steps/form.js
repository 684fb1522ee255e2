// A trigger's steps as a form. The server writes it from the types; this sends what its controls say.

import { focusOn } from "../editor/focus.js";
import { morph } from "../editor/morph.js";
import { html } from "../shared/dom.js";
import { say } from "../shared/words.js";

/** @import {Point, Steps} from "../shared/wire.js" */
/** @typedef {{steps?: Steps, form?: string, made?: string, refusal: string, fault?: string}} Reply */

const TYPED = "textarea, input:not([type=checkbox])";
const PAUSE = 500; // in typing, before it is sent

export class StepsForm {
  /** @type {Steps} */
  steps = { effects: [], things: [] };
  /** Why the last edit was not made. */
  refusal = "";
  /** Why the steps cannot be used as they are. */
  fault = "";
  #node;
  #page;
  #queue = Promise.resolve();
  #waiting = 0;
  #timer = 0;
  /** @type {object | null} */
  #typed = null;
  /** @type {Set<string>} */
  #touched = new Set();

  /**
   * @param {HTMLElement} node
   * @param {object} page
   * @param {string} page.address
   * @param {(isChange: boolean) => object} page.more what goes with each request
   * @param {() => Promise<Point | null>} page.pick a point of the map
   * @param {() => void} page.changed
   */
  constructor(node, page) {
    this.#node = node;
    this.#page = page;
    node.addEventListener("click", (event) => this.#press(event));
    node.addEventListener("focusout", () => this.settled());
    node.addEventListener("input", ({ target }) => this.#set(/** @type {HTMLInputElement} */ (target)));
    node.addEventListener("change", ({ target }) => {
      const field = /** @type {HTMLInputElement} */ (target);
      if (!field.dataset.add || !field.value) return;
      this.#send({ do: "add", path: field.dataset.add, value: field.value });
      field.value = "";
    });
  }

  get isBehind() {
    return this.#waiting > 0 || this.#typed !== null;
  }

  /**
   * @param {(steps: Steps) => Steps} change made once all earlier edits have been answered
   * @param {boolean} isChange false if they are only being shown
   */
  put(change, isChange = true) {
    this.settled();
    this.#touched.clear();
    return this.#send(null, change, isChange);
  }

  /** Once all that has been typed is answered. */
  settled() {
    clearTimeout(this.#timer);
    const typed = this.#typed;
    this.#typed = null;
    return typed ? this.#send(typed) : this.#queue;
  }

  /** @param {MouseEvent} event */
  async #press({ target, detail }) {
    const button = target instanceof Element && target.closest("button");
    if (!button || detail > 1) return;
    const { do: verb, path, pick } = button.dataset;
    if (verb) this.#send({ do: verb, path });
    const at = pick && (await this.#page.pick());
    if (at) this.#send({ do: "pick", path: pick, spot: { at } });
  }

  /** @param {HTMLInputElement} field */
  #set(field) {
    const { set: path } = field.dataset;
    if (!path) return;
    const given = field.type === "checkbox" ? String(field.checked) : field.value;
    // A number field gives "" for what is no number, and that would mean the usual value.
    this.#typed = { do: "set", path, value: field.validity.badInput ? "?" : given };
    this.#touched.add(path);
    clearTimeout(this.#timer);
    if (field.matches(TYPED)) this.#timer = setTimeout(() => this.settled(), PAUSE);
    else this.settled();
    this.#page.changed();
  }

  /**
   * @param {object | null} edit
   * @param {(steps: Steps) => Steps} change
   */
  #send(edit, change = (steps) => steps, isChange = true) {
    this.#waiting += 1;
    this.#queue = this.#queue.then(async () => {
      const asked = { steps: change(this.steps), edit, touched: [...this.#touched] };
      const body = JSON.stringify({ ...asked, ...this.#page.more(isChange) });
      /** @type {Reply} */
      const reply = await fetch(this.#page.address, { method: "POST", body })
        .then((response) => response.json())
        .catch(() => ({ refusal: say("Undercroft does not answer. Try that again.") }));
      this.#waiting -= 1;
      this.#show(reply);
    });
    return this.#queue;
  }

  /** @param {Reply} reply */
  #show({ steps, form, made, refusal, fault }) {
    [this.steps, this.refusal, this.fault] = [steps ?? this.steps, refusal, fault ?? this.fault];
    if (form !== undefined) {
      const fresh = html("template");
      fresh.innerHTML = form; // the server has escaped it
      morph(this.#node, fresh.content, !this.isBehind);
    }
    this.#page.changed();
    if (made) focusOn(made, true);
  }
}
