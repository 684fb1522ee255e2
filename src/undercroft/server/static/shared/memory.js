// What this browser remembers. It may refuse to, and the page must go on all the same.

/** @typedef {"localStorage" | "sessionStorage"} Store For good, or for this tab alone. */

/**
 * @param {string} key
 * @param {Store} store
 */
export function recall(key, store = "localStorage") {
  try {
    return window[store].getItem(`undercroft.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 * @param {Store} store
 */
export function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(`undercroft.${key}`, value);
  } catch {
    // It then holds for this page alone.
  }
}

/** @param {string} key */
export function forget(key) {
  try {
    localStorage.removeItem(`undercroft.${key}`);
  } catch {
    // Then it was never remembered.
  }
}
