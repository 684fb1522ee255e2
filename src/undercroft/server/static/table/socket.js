// The line to the server. It is taken up again whenever it drops, and no deed is lost with it.

/** @import {Deed, Input, Output} from "../shared/wire.js" */

const [FIRST_WAIT, LONGEST_WAIT] = [250, 3000];
const STOPPED = 1012; // how the server closes a line as it shuts down
const BEAT = 4000;
const DEAD_AFTER = 3; // beats with nothing heard: a wireless line can die without closing

/** @type {WebSocket | undefined} */
let socket;
/** @type {Map<string, {text: string, settle: (done: boolean) => void}>} By id, oldest first. */
const unanswered = new Map();
let resumed = false;
let silence = 0;
let stopped = false;

/**
 * @param {(message: Output) => void} receive
 * @param {() => void} lost
 */
export function connect(receive, lost, wait = FIRST_WAIT) {
  const { origin, pathname, search } = location;
  const line = new WebSocket(`${origin.replace("http", "ws")}${pathname}/socket${search}`);
  silence = 0;
  const heart = setInterval(() => {
    silence += 1;
    if (silence > DEAD_AFTER) drop();
    else if (silence > 1) send({ type: "ping" });
  }, BEAT);

  function hangUp() {
    clearInterval(heart);
    line.onmessage = line.onclose = null;
    line.close();
    resumed = false;
  }

  function drop() {
    hangUp();
    lost();
    setTimeout(() => connect(receive, lost, Math.min(2 * wait, LONGEST_WAIT)), wait);
  }

  socket = line;
  line.onclose = ({ code }) => {
    stopped ||= code === STOPPED;
    drop();
  };
  line.onmessage = (event) => {
    /** @type {Output} */
    const message = JSON.parse(event.data);
    [wait, silence, stopped] = [FIRST_WAIT, 0, false];
    if (message.type === "closed") hangUp();
    if (message.type === "update" && !resumed) {
      resumed = true;
      for (const { text } of unanswered.values()) line.send(text);
    }
    if (message.type === "done" || message.type === "denied") {
      unanswered.get(message.id)?.settle(message.type === "done");
      unanswered.delete(message.id);
    }
    receive(message);
  };
}

/** @param {Input} message Nothing is lost if it never arrives. */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/**
 * Send a deed, and again on each new line until it is answered. Its id makes it count once.
 * @param {Deed} deed
 * @returns {Promise<boolean>} false if it was refused
 */
export function commit(deed) {
  // Unlike randomUUID, this is there over plain HTTP.
  const id = [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
  const text = JSON.stringify({ ...deed, id });
  if (resumed && socket?.readyState === WebSocket.OPEN) socket.send(text);
  return new Promise((settle) => unanswered.set(id, { text, settle }));
}

/** Whether the server was stopped on purpose, and has not been heard from since. */
export function wasStopped() {
  return stopped;
}

export function hasUnanswered() {
  return unanswered.size > 0;
}

// A phone that wakes has most likely lost its line.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  silence = DEAD_AFTER - 1;
  send({ type: "ping" });
});
