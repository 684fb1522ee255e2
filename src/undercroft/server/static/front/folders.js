// A pack's folder that is dropped on the page, as one file of JSON: each path and its bytes.

/** @typedef {File | FileSystemDirectoryEntry} Dropped */

// Past these the server refuses it, and says why.
const MOST_FILES = 500;
const MOST_BYTES = 50 * 2 ** 20;

/** @param {DataTransfer} transfer @returns {Dropped[]} */
export function dropped(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  return [...transfer.files].map((file, place) => {
    const entry = items[place]?.webkitGetAsEntry();
    return entry?.isDirectory ? /** @type {FileSystemDirectoryEntry} */ (entry) : file;
  });
}

/** @param {FileSystemDirectoryEntry} folder @returns {AsyncGenerator<[string, File]>} */
async function* filesIn(folder) {
  const reader = folder.createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((done) => reader.readEntries(done, () => done([])));
    if (!some.length) return;
    for (const entry of some.filter(({ name }) => !name.startsWith("."))) {
      if (entry.isDirectory) yield* filesIn(/** @type {FileSystemDirectoryEntry} */ (entry));
      else {
        const file = /** @type {FileSystemFileEntry} */ (entry);
        yield [entry.fullPath.slice(1), await new Promise((done, fail) => file.file(done, fail))];
      }
    }
  }
}

/** @param {Blob} blob @returns {Promise<string>} */
function base64(blob) {
  return new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done(String(reader.result).split(",")[1] ?? "");
    reader.onerror = fail;
    reader.readAsDataURL(blob);
  });
}

/** @param {FileSystemDirectoryEntry} folder If it cannot be read, the file is empty. */
export async function bundled(folder) {
  const files = [];
  let room = MOST_BYTES + 1;
  try {
    for await (const [path, file] of filesIn(folder)) {
      files.push([path, await base64(file.slice(0, room))]);
      room -= file.size;
      if (room <= 0 || files.length > MOST_FILES) break;
    }
  } catch {
    return new File([], folder.name);
  }
  return new File([JSON.stringify(Object.fromEntries(files))], folder.name);
}
