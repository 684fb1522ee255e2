// The front page: importing files, and asking before anything is removed.

import { confirmed } from "./confirm.js";
import { byId, html } from "./dom.js";

/** @typedef {{where: string, message: string}} Problem */

const picker = /** @type {HTMLInputElement} */ (byId("file"));
const [report, veil] = [byId("report"), byId("veil")];

/**
 * @param {File} file
 * @returns {Promise<{quest?: string, force?: string, problems?: Problem[]}>}
 */
async function upload(file) {
  // A byte past the limit is enough for the server to refuse it, and say why.
  const body = file.slice(0, Number(picker.dataset.limit) + 1);
  try {
    const address = `/library?name=${encodeURIComponent(file.name)}`;
    return await (await fetch(address, { method: "POST", body })).json();
  } catch {
    return { problems: [{ where: "", message: "It cannot be read, or Undercroft has stopped." }] };
  }
}

/**
 * @param {File} file
 * @param {Problem[]} problems
 * @param {boolean} kept
 */
function account(file, problems, kept) {
  const lines = problems.map(({ where, message }) =>
    html("li", {}, where && where !== "file" ? `${where}: ${message}` : message),
  );
  const title = html("h3", {}, `${file.name} was ${kept ? "" : "not "}imported`);
  return html("div", { class: kept ? "fault mild" : "fault" }, title, html("ul", {}, ...lines));
}

/** @param {File[]} files */
async function importAll(files) {
  const [fresh, accounts] = [new URLSearchParams(), /** @type {HTMLElement[]} */ ([])];
  // Fighters first, since a roster is matched against them.
  const isData = (/** @type {File} */ file) => Number(/\.(json|toml)$/i.test(file.name));
  for (const file of files.sort((a, b) => isData(b) - isData(a))) {
    report.replaceChildren(html("p", {}, `Reading ${file.name}…`));
    const { quest, force, problems = [] } = await upload(file);
    const kept = quest ?? force;
    if (kept) fresh.append("imported", kept);
    if (problems.length) accounts.push(account(file, problems, Boolean(kept)));
  }
  if (fresh.size) {
    const page = await (await fetch(`/?${fresh}`)).text();
    const shelf = new DOMParser().parseFromString(page, "text/html").getElementById("shelf");
    byId("shelf").replaceChildren(...(shelf?.children ?? []));
  }
  report.replaceChildren(...accounts);
  byId("library").scrollIntoView();
  const play = document.querySelector(".fresh .primary");
  if (play instanceof HTMLElement) play.focus({ preventScroll: true });
}

byId("choose").addEventListener("click", () => picker.click());
picker.addEventListener("change", async () => {
  await importAll([...(picker.files ?? [])]);
  picker.value = "";
});

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  veil.hidden = false;
});
veil.addEventListener("dragleave", () => (veil.hidden = true));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  veil.hidden = true;
  if (event.dataTransfer?.files.length) importAll([...event.dataTransfer.files]);
});

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.confirm) return;
  event.preventDefault();
  if (await confirmed(form.dataset.confirm, "Remove")) form.submit();
});

// The Back button would otherwise show the saved games as they were before play.
addEventListener("pageshow", (event) => event.persisted && location.reload());
