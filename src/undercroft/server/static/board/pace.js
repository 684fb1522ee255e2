// How long things take: the player's speed, their wish for less motion, and skipping ahead.

import { recall, remember } from "../shared/memory.js";

/** @type {Record<string, number>} */
const FACTORS = { slow: 1.8, normal: 1, fast: 0.4, instant: 0 };
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Set<() => void>} */
const waiting = new Set();
let hurried = false;

export let speed = recall("speed") ?? "normal";

/** @param {string} name */
export function setSpeed(name) {
  speed = name;
  remember("speed", name);
}

/** @param {boolean} on Cut short what is playing, and all that follows until it is turned off. */
export function hurry(on) {
  hurried = on;
  if (on) for (const finish of waiting) finish();
}

/** @param {number} ms at normal speed */
export function scaled(ms) {
  return hurried ? 0 : ms * (FACTORS[speed] ?? 1);
}

export function wantsStillness() {
  return lessMotion.matches;
}

/** @param {number} ms at normal speed */
export function motion(ms) {
  return lessMotion.matches ? 0 : scaled(ms);
}

/**
 * @param {number} ms at normal speed
 * @returns {Promise<void>}
 */
export function wait(ms) {
  return new Promise((resolve) => {
    if (!scaled(ms)) return resolve();
    const finish = () => {
      waiting.delete(finish);
      resolve();
    };
    waiting.add(finish);
    setTimeout(finish, scaled(ms));
  });
}

/**
 * With less motion it takes as long but nothing moves, so that events still come one by one.
 * @param {Element} node
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {number} ms at normal speed
 */
export async function animate(node, keyframes, ms, easing = "ease-out") {
  const duration = motion(ms);
  const animation = duration ? node.animate(keyframes, { duration, easing, fill: "both" }) : null;
  await wait(ms);
  animation?.cancel();
}
