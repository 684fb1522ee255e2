// Whether what is shown is saved; and if it cannot be, why not and what may be done.

import { byId, control, html, refill } from "../shared/dom.js";
import { changes, held, isBusy, post, progress, refused, send, view } from "./draft.js";

const WATCH_EVERY = 2000;
const KEPT = "Your changes are kept in this browser";
const banner = byId("obstacle");

function words() {
  if (!view) return "";
  if (view.obstacle === "deleted") return "Deleted";
  if (view.ahead || view.obstacle === "overtaken") return "Not saved";
  if (changes().length) return progress.away ? "Not saved" : "Saving…";
  if (refused.size) return "Not saved";
  if (progress.declined) return "Edit refused";
  return view.revision ? "Saved" : "No changes";
}

/** @returns {[string, ...HTMLElement[]] | []} */
function advice() {
  /** @type {(label: string, act: () => void) => HTMLElement} */
  const button = (label, act) => control({}, act, label);
  if (progress.away) {
    const waiting = changes().length ? ` ${KEPT}, and will be shown and saved when it is back.` : "";
    return [`Undercroft does not answer.${waiting}`];
  }
  if (view?.obstacle === "deleted") {
    return ["This was deleted elsewhere.", button("Restore it", () => send({ save: "deleted" }))];
  }
  if (!view?.ahead) return [];
  if (view.obstacle === "disk") {
    const reason = `${view.cause} ${KEPT}, and will be saved as soon as they can be.`;
    return [reason, button("Download as a file", download)];
  }
  return [
    "This was changed in another tab too.",
    button("Keep mine as a copy", () => send({ save: "apart" })),
    button("Take the other version", () => send({ newest: true })),
  ];
}

/** A pack's file has its pictures too, so the server makes it. */
async function download() {
  const isPack = document.body.matches(".workshop");
  const file = isPack
    ? await (await post({ held: held(view), file: true })).blob()
    : new Blob([view.text], { type: "application/toml" });
  html("a", { href: URL.createObjectURL(file), download: `${view.name}.${isPack ? "zip" : "toml"}` }).click();
}

document.addEventListener("progress", () => {
  const [saved, now, [reason, ...buttons]] = [byId("saved"), words(), advice()];
  document.body.dataset.state = progress.away ? "away" : isBusy() ? "busy" : "ready";
  if (saved.textContent !== now) saved.textContent = now;
  saved.classList.toggle("unsaved", !["Saved", "Saving…", "No changes"].includes(now));
  banner.hidden = !reason;
  if (reason && banner.firstChild?.textContent !== reason) {
    refill(banner, html("p", {}, reason), ...buttons);
  }
});

/** Another tab may have changed or deleted it, and a full disk may have room again. */
async function watch() {
  if (!view || document.hidden || isBusy()) return;
  const stored = await fetch(`${location.pathname}/revision`)
    .then((reply) => reply.json())
    .catch(() => view.stored);
  if (!isBusy() && (stored !== view.stored || view.obstacle === "disk")) send({ quiet: true });
}

setInterval(watch, WATCH_EVERY);
addEventListener("focus", watch);
document.addEventListener("visibilitychange", watch);
