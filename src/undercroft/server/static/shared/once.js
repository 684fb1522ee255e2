// A page's forms keep their `once` token over Back and reload, so sending one again counts once.
// One that is marked `data-remember` also keeps what was typed, which a browser may not.

const token = document.querySelector("input[name=once]");
if (token instanceof HTMLInputElement && !history.state?.once) keep({ once: token.value });

/** @param {object} more */
function keep(more) {
  history.replaceState({ ...history.state, ...more }, "");
}

const remembered = /** @type {HTMLInputElement[]} */ ([
  ...document.querySelectorAll("form[data-remember] input[name]:not([type=hidden])"),
]);

/** @type {[string, string][] | undefined} */
const sent = history.state?.sent;
for (const field of sent ? remembered : []) {
  const values = new URLSearchParams(sent).getAll(field.name);
  if (field.type !== "text") field.checked = values.includes(field.value);
  else field.value = values[0] ?? field.value;
}

document.addEventListener("submit", () => {
  const filled = remembered.filter(({ type, checked }) => type === "text" || checked);
  if (filled.length) keep({ sent: filled.map(({ name, value }) => [name, value]) });
});

document.addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  if (formData.has("once") && history.state?.once) formData.set("once", history.state.once);
});
