// A dialog whose contents are made in script, and made again whenever what they show changes.

import { fill, html } from "../../shared/dom.js";
import { say } from "../../shared/words.js";

/** @import {Child} from "../../shared/dom.js" */

/** @param {HTMLDialogElement} dialog */
export function closeOnBackdrop(dialog) {
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
}

export class Dialog {
  #body = html("div");
  #showing = "";
  #node;

  /**
   * @param {string} id
   * @param {string} title
   */
  constructor(id, title) {
    const top = html(
      "form",
      { method: "dialog", class: "top" },
      html("h2", { id: `${id}-title` }, title),
      html("button", { class: "plain" }, say("Close")),
    );
    this.#node = html("dialog", { id, "aria-labelledby": `${id}-title` }, top, this.#body);
    closeOnBackdrop(this.#node);
    document.body.append(this.#node);
  }

  get isOpen() {
    return this.#node.open;
  }

  open() {
    for (const other of document.querySelectorAll("dialog")) other.close();
    this.#node.showModal();
    document.dispatchEvent(new Event("menu"));
  }

  close() {
    this.#node.close();
  }

  /**
   * The keyboard's focus stays on the control of the same `name`.
   * @param {unknown} source nothing is drawn if it is as it was; null always draws
   * @param {() => Child[]} children
   */
  show(source, children) {
    const key = JSON.stringify(source);
    if (source !== null && key === this.#showing) return;
    this.#showing = key;
    const focused = this.#body.querySelector(":focus")?.getAttribute("name");
    fill(this.#body, ...children());
    const same = focused && this.#body.querySelector(`[name="${CSS.escape(focused)}"]`);
    if (same instanceof HTMLElement) same.focus({ preventScroll: true });
  }
}

/**
 * @param {string} name
 * @param {string} label
 * @param {[value: string, label: string][]} options
 * @param {string} [chosen]
 */
export function select(name, label, options, chosen) {
  const each = options.map(([value, text]) =>
    html("option", { value, selected: value === chosen }, text),
  );
  return html("select", { name, "aria-label": label }, ...each);
}
