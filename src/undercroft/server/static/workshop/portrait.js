// An entry's picture: uploaded, dropped or pasted, or picked from ours.

import { say, send } from "../editor/draft.js";
import { panel } from "../editor/fields.js";

const LIMIT = Number(document.body.dataset.pictureLimit);

function field() {
  return /** @type {HTMLInputElement | null} */ (panel.querySelector("[data-picture]"));
}

/** @param {File | undefined} file */
function upload(file) {
  const path = field()?.dataset.picture;
  if (!file || !path) return;
  if (file.size > LIMIT) return say(`${file.name} is too large; the limit is ${LIMIT >> 20} MB.`);
  const reader = new FileReader();
  reader.onerror = () => say(`${file.name} cannot be read.`);
  reader.onload = () => {
    const content = String(reader.result).split(",")[1] ?? "";
    send({ edit: { do: "picture", path, name: file.name, content } });
  };
  reader.readAsDataURL(file);
}

panel.addEventListener("change", ({ target }) => {
  const input = field();
  if (!input || target !== input) return;
  upload(input.files?.[0]);
  input.value = "";
});

panel.addEventListener("click", ({ target }) => {
  const [button, ours] = [target instanceof Element && target.closest("button"), panel.querySelector("dialog")];
  if (button && button.id === "pick-art") ours?.showModal();
  else if (button && ours?.contains(button)) ours.close();
});

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  upload(event.dataTransfer.files[0]);
});
addEventListener("paste", ({ clipboardData }) => {
  if (!clipboardData?.getData("text")) upload(clipboardData?.files[0]);
});
