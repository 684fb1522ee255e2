// What this browser remembers. It may refuse to, and play must go on all the same.

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`undercroft.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`undercroft.${key}`, value);
  } catch {
    // It then holds for this page alone.
  }
}
