// The odds page works the sums out again as the form changes.

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const results = /** @type {HTMLElement} */ (document.getElementById("results"));
let latest = 0;

async function refresh() {
  if (!form.checkValidity()) return;
  const query = new URLSearchParams();
  new FormData(form).forEach((value, name) => query.set(name, String(value)));
  const turn = ++latest;
  try {
    const text = await (await fetch(`?${query}`)).text();
    if (turn !== latest) return;
    const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("results");
    results.replaceChildren(...(fresh?.children ?? []));
    history.replaceState(null, "", `?${query}`);
  } catch {
    results.textContent = "Undercroft does not answer. Is it still running?";
  }
}

form.addEventListener("input", refresh);
form.addEventListener("change", () => form.reportValidity());
form.addEventListener("submit", (event) => event.preventDefault());
