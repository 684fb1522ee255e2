// The tools, in their groups. A narrow screen shows one group at a time.

import { art, byId, control, fill, html, svg } from "../shared/dom.js";
import { send, view } from "./draft.js";
import * as hand from "./hand.js";

const OWN = [
  [hand.SELECT, "Select", "M4 2v11l3-3 2 4 2-1-2-4h4z"],
  [hand.ERASE, "Erase", "M3 4h10M6 4V2h4v2M4 4l1 10h6l1-10"],
];

const MORE = control({ id: "more-tools" }, offerPacks, "+ More from a pack");

let listed = "";
let group = "";

/**
 * @param {string} id
 * @param {string} label
 * @param {Element} picture
 */
function button(id, label, picture) {
  /** @param {MouseEvent} event */
  const take = ({ detail }) => {
    hand.take(id);
    if (!detail) byId("board").focus(); // by keyboard
  };
  return control({ "data-tool": id }, take, picture, html("span", {}, label));
}

export function showTools() {
  if (listed === JSON.stringify(view.tools)) return;
  listed = JSON.stringify(view.tools);
  const groups = [...new Set(view.tools.map((tool) => tool.group))];
  group ||= groups[0];
  const own = OWN.map(([id, label, d]) =>
    button(id, label, svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d }))),
  );
  const tabs = groups.map((name) => control({ "data-group": name }, () => turnTo(name), name));
  fill(byId("groups"), ...own, ...tabs);
  const sections = groups.map((name) => {
    const tools = view.tools.filter((tool) => tool.group === name);
    const buttons = tools.map((tool) => button(tool.id, tool.label, art(tool.art)));
    const title = html("h2", { class: "eyebrow" }, name);
    return html("section", { "data-group": name }, title, ...buttons);
  });
  fill(byId("tools"), ...sections);
  byId("groups").append(view.has_packs ? MORE : "");
  mark();
}

function offerPacks() {
  const show = () => {
    byId("add:packs").scrollIntoView({ block: "center" });
    byId("add:packs").focus();
  };
  send({ look: { section: "", path: "" }, then: show });
}

/** @param {string} name */
function turnTo(name) {
  group = name;
  mark();
}

/** Those that are shown. They are one stop for Tab, and the arrows move among them. */
function reachable() {
  return [...byId("tools").querySelectorAll("button")].filter((node) => node.offsetParent);
}

/** @param {KeyboardEvent} event */
function rove(event) {
  const all = reachable();
  const from = all.findIndex((node) => node === event.target);
  const here = all[from].getBoundingClientRect();
  const way = { ArrowDown: 1, ArrowUp: -1 }[event.key] ?? 0;
  /** @param {Element} node */
  const far = (node) => {
    const { top, left } = node.getBoundingClientRect();
    return (top - here.top) * way > 1 ? Math.abs(top - here.top) * 100 + Math.abs(left - here.left) : Infinity;
  };
  const along = { ArrowRight: from + 1, ArrowLeft: from - 1, Home: 0, End: all.length - 1 }[event.key];
  const to = way ? all.filter((node) => far(node) < Infinity).sort((a, b) => far(a) - far(b))[0] : all[along ?? -1];
  if (!to) return;
  event.preventDefault();
  for (const node of all) node.tabIndex = node === to ? 0 : -1;
  to.focus();
}

function mark() {
  for (const node of byId("palette").querySelectorAll("button, section")) {
    const { tool, group: own } = /** @type {HTMLElement} */ (node).dataset;
    const on = tool ? tool === hand.held : own === group;
    if (node.matches("button")) node.setAttribute("aria-pressed", String(on));
    else node.classList.toggle("shown", on);
  }
  const all = reachable();
  const stop = all.find((node) => node.dataset.tool === hand.held) ?? all[0];
  for (const node of all) node.tabIndex = node === stop ? 0 : -1;
}

let followed = "";

document.addEventListener("taken", () => {
  const tool = hand.held === followed ? undefined : hand.tool();
  followed = hand.held;
  turnTo(tool?.group ?? group);
  for (const node of tool ? byId("palette").querySelectorAll("[aria-pressed=true]") : []) {
    node.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
});
byId("tools").addEventListener("keydown", rove);
