// The table's page: hands each message from the server to the part that shows it.

import { handOverWith } from "../panels/entry.js";
import { dismiss, refuse } from "../shared/toast.js";
import "./beyond.js";
import { isWatcher, meet } from "./company.js";
import { showCorrections } from "./dialogs/corrections.js";
import { showInvitation } from "./dialogs/invite.js";
import { offerFigures } from "./dialogs/steps.js";
import "./keyboard/keys.js";
import { ticked } from "./miniatures/errands.js";
import "./note.js";
import { announce } from "./notices.js";
import * as playback from "./playback.js";
import { advise } from "./pointing/aim.js";
import { answered, forget } from "./pointing/looker.js";
import "./pointing/pointer.js";
import { close } from "./prompt.js";
import { connect } from "./socket.js";
import { handOver } from "./tale.js";
import "./tips.js";
import "./turn.js";

let wasPaused = false;

/** @param {import("../shared/wire.js").Output} message */
function receive(message) {
  switch (message.type) {
    case "company":
      return meet(message);
    case "done":
      return dismiss();
    case "update":
      // A failed save pauses play, and what was said of it no longer holds once play goes on.
      if (wasPaused && !message.paused) dismiss();
      wasPaused = message.paused;
      if (message.news) announce(message.news);
      return playback.enqueue(message);
    case "seen":
      return answered(message);
    case "advice":
      return advise(message);
    case "invitation":
      return showInvitation(message);
    case "corrections":
      offerFigures(message.choices);
      return showCorrections(message.choices);
    case "ticked":
      return ticked(message.key);
    case "moved":
      return location.assign(message.path + (isWatcher() ? "?watch" : ""));
    case "closed":
      return close(message.reason);
    case "denied":
      if (message.to === "look") answered(null);
      if (["give", "answer", "roll"].includes(message.to)) playback.resume();
      return refuse(message.refusal);
  }
}

handOverWith(handOver);
connect(receive, () => {
  forget();
  answered(null);
  playback.interrupt();
});
