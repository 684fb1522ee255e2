// A page's forms keep their `once` token over Back and reload, so sending one again counts once.

const field = document.querySelector("input[name=once]");
if (field instanceof HTMLInputElement && !history.state?.once) {
  history.replaceState({ ...history.state, once: field.value }, "");
}

document.addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  if (formData.has("once") && history.state?.once) formData.set("once", history.state.once);
});
