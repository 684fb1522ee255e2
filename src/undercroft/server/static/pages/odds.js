// The odds page works the sums out again as the form changes. The server names a wrong number.

import { byId } from "../shared/dom.js";
import { answersOf, fetchPage } from "../shared/fetching.js";
import { say } from "../shared/words.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const results = byId("results");
let latest = 0;

async function refresh() {
  const [turn, address] = [++latest, `?${answersOf(form)}`];
  const fresh = (await fetchPage(address)).page.getElementById("results");
  if (turn !== latest) return;
  if (!fresh) return results.replaceChildren(say("Undercroft does not answer. Is it still running?"));
  results.replaceChildren(...fresh.children);
  history.replaceState(null, "", address);
}

form.addEventListener("input", refresh);
form.addEventListener("submit", (event) => event.preventDefault());
