// The editor's page: its bar, its boards, and showing each view that the server sends.

import { setGridless } from "../board/grain.js";
import { byId, control, refill } from "../shared/dom.js";
import { showArt } from "./art.js";
import { showCourse } from "./course.js";
import { nextStage, open, refused, say, send, view } from "./draft.js";
import { showPanel } from "./fields.js";
import * as hand from "./hand.js";
import "./keys.js";
import { draw } from "./map.js";
import { showTools } from "./palette.js";
import "./panel.js";
import "./pointer.js";
import { count, list, showProblems } from "./problems.js";
import "./status.js";

const BOARDS = document.body.dataset.boards;

let told = "";

function showBoards() {
  if (!BOARDS) return;
  const tabs = view.boards.map((name, n) => {
    // A field that waits for a square may be given one on another board.
    const path = () => (document.body.dataset.hand === "pick" ? {} : { path: "" });
    const turn = () => send({ look: { board: n + 1, ...path() } });
    return control({ "aria-pressed": String(view.looking.board === n + 1) }, turn, name);
  });
  const add = () => send({ edit: { do: "add", path: BOARDS } });
  const more = control({ "aria-label": "Add a board" }, add, tabs[1] ? "+" : "+ Board");
  refill(byId("boards"), ...(tabs[1] ? tabs : []), more);
}

/** @param {() => void} go once all that is shown is saved */
function leave(go) {
  const check = () => {
    const reason = [...refused.values()][0]?.reason;
    if (view.obstacle || reason) say(`It is not saved yet. ${reason ?? ""}`);
    else go();
  };
  send({ save: "unchanged", then: check });
}

/** @param {HTMLFormElement} form */
function play(form) {
  const check = () => {
    if (!count("error")) return leave(() => form.submit());
    list.open = true;
    say(`It cannot be played yet. ${view.problems[0].message}`);
  };
  send({ then: check });
}

document.addEventListener("shown", () => {
  byId("title").textContent = view.name;
  document.title = `${view.name} · Editor · Undercroft`;
  showArt();
  showCourse();
  draw();
  showBoards();
  if (view.news !== told) byId("spoken").textContent = told = view.news;
  showTools();
  showPanel();
  showProblems();
  hand.settle();
});

byId("undo").addEventListener("click", () => send({ travel: "undo" }));
byId("redo").addEventListener("click", () => send({ travel: "redo" }));
byId("put-down").addEventListener("click", hand.putDown);
for (const id of ["play", "playtest"]) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    play(/** @type {HTMLFormElement} */ (byId(id)));
  });
}
byId("export").addEventListener("click", (event) => {
  if ((event.ctrlKey || event.metaKey) && view.revision) return;
  event.preventDefault();
  const { href } = /** @type {HTMLAnchorElement} */ (byId("export"));
  // A draft with errors has no sheets, but can be saved as a file.
  leave(() => location.assign(count("error") ? href.replace("/sheet", "") : href));
});

setGridless("gridless" in document.body.dataset);
open(() => view.handles.length || hand.take(nextStage()?.tool || view.tools[0].id));
