// The pieces that the server has drawn, kept in their layers by id.

import { byId, svg } from "../shared/dom.js";
import { distance, gridless, isSamePlace } from "./grain.js";
import { animate } from "./pace.js";

/** @import {Change, Piece, Point} from "../shared/wire.js" */

const board = byId("board");
export const UNIT = Number(board.dataset.unit);

/** @type {Map<string, SVGGraphicsElement>} */
const pieces = new Map();
/** @type {WeakMap<Element, string>} What each was made from, unless it has since been moved. */
const markup = new WeakMap();

/** @param {{svg: string}} piece The server has escaped the users' text in it. */
export function parse(piece) {
  const holder = svg("g");
  holder.innerHTML = piece.svg;
  return /** @type {SVGGraphicsElement} */ (holder.firstElementChild);
}

export function clear() {
  for (const node of pieces.values()) node.remove();
  pieces.clear();
}

/** @param {Pick<Change, "put" | "drop">} change */
export function apply({ put, drop }, fading = pieces.size > 0) {
  for (const id of drop) {
    const node = pieces.get(id);
    pieces.delete(id);
    if (!fading || !node?.matches(".token")) node?.remove();
    else animate(node, { opacity: [1, 0] }, 450).then(() => node.remove());
  }
  for (const piece of put) {
    const [node, old] = [parse(piece), pieces.get(piece.id)];
    const layer = board.querySelector(`[data-layer="${piece.layer}"]`);
    const next = pieces.get(piece.before);
    old?.remove();
    layer?.insertBefore(node, next?.parentNode === layer ? next : null);
    pieces.set(piece.id, node);
    markup.set(node, piece.svg);
    if (fading && !old && piece.layer !== "highlights") animate(node, { opacity: [0, 1] }, 350);
  }
}

/** @param {Omit<Piece, "before">[]} all The whole board, in order; only what differs is redrawn. */
export function replace(all, fading = pieces.size > 0) {
  /** @type {Record<string, string>} */
  const following = {};
  const put = all.toReversed().flatMap((piece) => {
    const [old, before] = [pieces.get(piece.id), following[piece.layer] ?? ""];
    following[piece.layer] = piece.id;
    return old && markup.get(old) === piece.svg ? [] : [{ ...piece, before }];
  });
  const kept = new Set(all.map(({ id }) => id));
  apply({ put, drop: [...pieces.keys()].filter((id) => !kept.has(id)) }, fading);
}

/**
 * @param {SVGGraphicsElement} node
 * @param {Point} to
 */
export function shift(node, [x, y]) {
  node.transform.baseVal.getItem(0).setTranslate(x * UNIT, y * UNIT);
  markup.delete(node);
}

/** @param {string} id */
export function find(id) {
  return pieces.get(id);
}

/**
 * @param {SVGGraphicsElement} node
 * @returns {Point}
 */
export function centre(node) {
  const { e, f } = node.transform.baseVal.getItem(0).matrix;
  return [e / UNIT, f / UNIT];
}

/** Where the enemies stand that the players know of. */
export function foes() {
  return [...pieces.values()].filter((node) => node.matches(".token.foe:not(.unseen)")).map(centre);
}

/** Where the figures stand, the doors, and whatever else lies on top. */
export function landmarks() {
  const figures = gridless ? ".token" : ".token.foe, .token.friend";
  const kinds = `${figures}, .draggable, [data-layer="doors"] > *`;
  return [...pieces.values()].filter((node) => node.matches(kinds)).map(centre);
}

/**
 * @param {Point} at
 * @returns {string} the id of the figure that stands there, or ""
 */
export function tokenAt(at) {
  const gaps = [...pieces].flatMap(([id, node]) => {
    const base = node.querySelector(":scope.token:not(.unseen) > .base");
    if (!(base instanceof SVGGraphicsElement)) return [];
    const gap = distance(centre(node), at);
    const onIt = gridless ? gap <= base.getBBox().width / UNIT / 2 : isSamePlace(centre(node), at);
    return onIt ? [{ id, gap }] : [];
  });
  return gaps.sort((a, b) => a.gap - b.gap)[0]?.id ?? "";
}

/**
 * The figures that may be dragged, each with its radius in pixels.
 * @param {boolean} active whether that includes the one whose turn it is
 */
export function draggables(active) {
  const kinds = active ? ".draggable, .active" : ".draggable";
  return [...board.querySelectorAll(`.token:is(${kinds}) > .base`)].map((base) => ({
    at: centre(/** @type {SVGGraphicsElement} */ (base.parentNode)),
    radius: base.getBoundingClientRect().width / 2,
  }));
}

/** @param {Piece[]} sketch A preview's paths and marks, in place of the last one's. */
export function sketch(sketch) {
  /** @param {Piece} piece */
  const over = (piece) => piece.layer === "tokens";
  byId("under").replaceChildren(...sketch.filter((piece) => !over(piece)).map(parse));
  byId("over").replaceChildren(...sketch.filter(over).map(parse));
}

/**
 * Outline some squares or points, in place of those last outlined in that group.
 * @param {"marks" | "cursor"} group
 * @param {Point[]} centres
 */
export function outline(group, centres) {
  const size = (gridless ? 0.3 : 0.9) * UNIT;
  const box = { width: size, height: size, rx: gridless ? size / 2 : UNIT / 8 };
  byId(group).replaceChildren(
    ...centres.map(([x, y]) =>
      svg("rect", { x: x * UNIT - size / 2, y: y * UNIT - size / 2, ...box }),
    ),
  );
}

/** @param {Point[]} points */
export function flag(points) {
  byId("waypoints").replaceChildren(
    ...points.map(([x, y], n) =>
      svg(
        "g",
        { transform: `translate(${x * UNIT} ${y * UNIT})` },
        svg("circle", { r: UNIT / 5 }),
        svg("text", {}, String(n + 1)),
      ),
    ),
  );
}
