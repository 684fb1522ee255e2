// The table's page: hands each message from the server to the part that shows it.

import { advise } from "./aim.js";
import "./keys.js";
import { answered, forget } from "./looker.js";
import * as playback from "./playback.js";
import "./pointer.js";
import { close } from "./prompt.js";
import { connect } from "./socket.js";
import "./tips.js";
import { refuse } from "./toast.js";

/** @param {import("./wire.js").Output} message */
function receive(message) {
  switch (message.type) {
    case "update":
      return playback.enqueue(message);
    case "seen":
      return answered(message);
    case "advice":
      return advise(message);
    case "closed":
      return close(message.reason);
    case "denied":
      if (message.to === "look") answered(null);
      if (message.to === "give" || message.to === "answer") playback.resume();
      return refuse(message.refusal);
  }
}

connect(receive, () => {
  forget();
  answered(null);
  playback.interrupt();
});
