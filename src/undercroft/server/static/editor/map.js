// The board that is shown, with what is selected and what is wrong marked on it.

import { replace, UNIT } from "../board/board.js";
import * as camera from "../board/camera.js";
import { gridless } from "../board/grain.js";
import { byId, fill, svg } from "../shared/dom.js";
import { held, post, view } from "./draft.js";

/** @import {Box, Point} from "../shared/wire.js" */
/** @import {Edit, Handle} from "./wire.js" */

const SLACK = matchMedia("(pointer: coarse)").matches ? 0.25 : 0.05; // squares round a handle

let framed = ""; // the bounds, which change with the board that a quest is laid out on
/** @type {Edit | undefined} */
let wanted;
let isAsking = false;

export function draw() {
  const pieces = Object.entries(view.fragments).map(([id, [layer, svg]]) => ({ id, layer, svg }));
  replace(pieces, false);
  if (framed !== String(view.bounds)) {
    if (framed) camera.cut();
    camera.overview(view.bounds);
    if (!gridless) fill(byId("rulers"), ...rulers(view.bounds));
  }
  framed = String(view.bounds);
  fill(byId("selection"), ...view.handles.filter(isSelected).map(frame));
  const faults = view.problems.filter(({ board }) => board === view.looking.board).toReversed();
  fill(byId("faults"), ...faults.flatMap(({ level, at }) => at.map((point) => flag(level, point))));
  sketch(undefined);
}

/** @param {Box} bounds The squares' numbers, by which the forms and the problems name them. */
function rulers([left, top, width, height]) {
  /** @type {(n: number, x: number, y: number) => Element} */
  const mark = (n, x, y) => svg("text", { x: x * UNIT, y: y * UNIT }, String(n));
  return [
    ...Array.from({ length: width }, (_, n) => mark(left + n, left + n + 0.5, top - 0.32)),
    ...Array.from({ length: height }, (_, n) => mark(top + n, left - 0.48, top + n + 0.62)),
  ];
}

/** @param {Handle} handle */
function isSelected({ path }) {
  return `${path}.`.startsWith(`${view.looking.path}.`);
}

export function selected() {
  return view.handles.find(isSelected);
}

/** @param {Handle} handle */
function frame({ box, kind }) {
  const [x, y, width, height] = box.map((length) => length * UNIT);
  return svg("rect", { class: kind, x: x - 2, y: y - 2, width: width + 4, height: height + 4, rx: 5 });
}

/**
 * @param {string} level
 * @param {Point} at
 */
function flag(level, [x, y]) {
  const isError = level === "error";
  return svg(
    "g",
    { class: level, transform: `translate(${x * UNIT} ${y * UNIT})` },
    svg("circle", { r: 22 }),
    svg("path", { d: isError ? "M9-25h16v16H9z" : "m17-28 10 18H7z" }),
    svg("text", { x: 17, y: -12 }, isError ? "×" : "!"),
  );
}

/**
 * @param {Handle} handle
 * @returns {Point}
 */
export function middle({ box: [x, y, width, height] }) {
  return [x + width / 2, y + height / 2];
}

/**
 * @param {Point} at
 * @returns {Handle[]} what a tap there could mean, the smallest first
 */
export function under(at) {
  const wanted = view.handles.filter(({ kind }) => kind !== "grip");
  const pieces = among(wanted.filter(({ kind }) => !kind), at);
  return [...pieces, ...among(wanted.filter(({ kind }) => kind), at)];
}

/**
 * @param {Point} at
 * @param {boolean} hasTool then a drag over a room is not meant for it
 * @returns {Handle | undefined} what a drag from there moves
 */
export function grasped(at, hasTool) {
  const own = among(view.handles.filter((each) => isSelected(each) && !(hasTool && each.kind)), at);
  const pieces = under(at).filter(({ kind }) => !kind);
  return own.find(({ kind }) => kind !== "area") ?? pieces[0] ?? own[0];
}

/**
 * @param {Handle[]} handles
 * @param {Point} at
 */
function among(handles, [x, y]) {
  /** @param {number} slack */
  const within = (slack) =>
    handles.filter(
      ({ box: [left, top, width, height] }) =>
        Math.abs(x - left - width / 2) <= width / 2 + slack &&
        Math.abs(y - top - height / 2) <= height / 2 + slack,
    );
  const exact = within(0);
  return (exact.length ? exact : within(SLACK)).sort(
    (a, b) => a.box[2] * a.box[3] - b.box[2] * b.box[3],
  );
}

/** @param {Edit | undefined} edit Show faintly what it would do. One is asked about at a time. */
export async function sketch(edit) {
  wanted = edit;
  if (!edit) return fill(byId("ghost"));
  if (isAsking) return;
  isAsking = true;
  const reply = await post({ held: held(view), looking: view.looking, edit, trial: true })
    .then((each) => each.json())
    .catch(() => ({}));
  isAsking = false;
  if (wanted) byId("ghost").innerHTML = reply.ghost ?? ""; // the server has escaped it
  if (wanted && wanted !== edit) sketch(wanted);
}
