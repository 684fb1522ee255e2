// The line to the server, which is taken up again whenever it drops.

/** @import {Input, Output} from "./wire.js" */

const FIRST_WAIT = 250;
const LONGEST_WAIT = 3000;

/** @type {WebSocket | undefined} */
let socket;

/**
 * @param {(message: Output) => void} receive
 * @param {() => void} lost
 */
export function connect(receive, lost, wait = FIRST_WAIT) {
  let again = true;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
  socket.onmessage = (event) => {
    /** @type {Output} */
    const message = JSON.parse(event.data);
    wait = FIRST_WAIT;
    again &&= message.type !== "closed";
    receive(message);
  };
  socket.onclose = () => {
    if (!again) return;
    lost();
    setTimeout(() => connect(receive, lost, Math.min(2 * wait, LONGEST_WAIT)), wait);
  };
}

/** @param {Input} message */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}
