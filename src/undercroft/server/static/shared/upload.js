// Sending a file to the library.

/** @typedef {{where: string, message: string}} Problem */
/** @typedef {{quest?: string, quests?: string[], force?: string, game?: string, problems?: Problem[]}} Reply */

/**
 * @param {File} file
 * @param {number} limit in bytes
 * @returns {Promise<Reply>}
 */
export async function upload(file, limit) {
  // A byte past the limit is enough for the server to refuse it, and say why.
  const body = file.slice(0, limit + 1);
  try {
    const address = `/library?name=${encodeURIComponent(file.name)}`;
    return await (await fetch(address, { method: "POST", body })).json();
  } catch {
    return { problems: [{ where: "", message: "It cannot be read, or Undercroft has stopped." }] };
  }
}
