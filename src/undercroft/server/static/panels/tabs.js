// The tabs over a board that has several pages, such as the levels of a dungeon.

import { byId, control, refill } from "../shared/dom.js";

/** @import {Page} from "../shared/wire.js" */

const tabs = byId("pages");

let drawn = "";
let current = "";

export function shownPage() {
  return current;
}

/**
 * @param {Page[]} pages
 * @param {(page: string) => void} browse
 * @returns {boolean} whether another is now shown
 */
export function showTabs(pages, browse) {
  if (JSON.stringify(pages) === drawn) return false;
  drawn = JSON.stringify(pages);
  tabs.hidden = pages.length < 2;
  refill(
    tabs,
    ...pages.map(({ key, label, shown }) =>
      control({ "aria-current": shown }, () => browse(key), label),
    ),
  );
  const before = current;
  current = pages.find(({ shown }) => shown)?.key ?? "";
  return current !== before;
}
