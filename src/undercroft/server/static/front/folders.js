// A folder that is dropped on the page or chosen, as one file of JSON: each path and its bytes.

/** @typedef {{name: string, files: AsyncIterable<[string, File]> | [string, File][]}} Folder */
/** @typedef {File | Folder} Dropped */

// Past these the server refuses it, and says why.
const MOST_LISTED = 5_000;
const MOST_BYTES = 50 * 2 ** 20;

/** @param {DataTransfer} transfer @returns {Dropped[]} */
export function dropped(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  return [...transfer.files].map((file, place) => {
    const entry = items[place]?.webkitGetAsEntry();
    if (!entry?.isDirectory) return file;
    const walk = () => filesIn(/** @type {FileSystemDirectoryEntry} */ (entry));
    return { name: entry.name, files: { [Symbol.asyncIterator]: walk } };
  });
}

/** @param {File[]} files @returns {Folder} */
export function chosen(files) {
  const name = files[0]?.webkitRelativePath.split("/")[0] ?? "";
  return { name, files: files.map((file) => [file.webkitRelativePath, file]) };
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

/** @param {Folder} folder If it cannot be read, the file is empty. */
export async function bundled({ name, files }) {
  /** @type {[string, File][]} */
  const listed = [];
  const sent = [];
  let room = MOST_BYTES + 1;
  try {
    for await (const each of files) {
      if (!/\/\./.test(each[0]) && listed.push(each) > MOST_LISTED) break;
    }
    // Of a book's pictures and rulebooks only the names are sent.
    const isPack = listed.some(([path]) => /\/pack\.toml$/i.test(path));
    for (const [path, file] of listed) {
      const isWanted = listed.length <= MOST_LISTED && (isPack || /\.(xml|hqb|toml)(\.txt)?$/i.test(path));
      sent.push([path, isWanted ? await base64(file.slice(0, room)) : ""]);
      if (isWanted && (room -= file.size) <= 0) break;
    }
  } catch {
    return new File([], name);
  }
  return new File([JSON.stringify(Object.fromEntries(sent))], name);
}
