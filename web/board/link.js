// The connection to chuhe, which is made again whenever it breaks.

import { byId } from "shared/dom.js";
import { say } from "shared/language.js";
import { notify, redraw } from "../live/page.js";
import { openSocket, retryAsHost } from "../live/socket.js";

/** @import { Command } from "../types" */

const MOST_BYTES = 16 << 20;

/** @type {WebSocket | undefined} */
let socket;
let [sent, handled] = [0, 0];

/** @param {() => void} greet @param {(update: import("./store.js").Update) => void} receive */
export function connect(greet, receive) {
  socket = openSocket("/socket");
  socket.onopen = () => {
    [sent, handled] = [0, 0];
    showOffline(false);
    greet();
  };
  socket.onmessage = ({ data }) => {
    const update = JSON.parse(data);
    handled = update.handled ?? handled;
    receive(update);
    document.body.ariaBusy = `${isWaiting()}`;
  };
  socket.onclose = () => {
    showOffline(true);
    redraw();
    retryAsHost(() => connect(greet, receive));
  };
}

/** Only the comment can be typed in meanwhile: the page keeps that. @param {boolean} isOffline */
function showOffline(isOffline) {
  byId("offline").hidden = !isOffline;
  const parts = "header, .stage, #panel > :not(#notes), #notes button, dialog .primary";
  for (const part of document.querySelectorAll(parts)) part.toggleAttribute("inert", isOffline);
}

export function isOnline() {
  return socket?.readyState === WebSocket.OPEN;
}

/** Whether a command has yet to be answered. */
export function isWaiting() {
  return isOnline() && handled < sent;
}

/**
 * @template {Command["do"]} Name
 * @param {Name} command @param {Omit<Extract<Command, {do: Name}>, "do">} [details]
 */
export function send(command, details) {
  transmit(JSON.stringify({ do: command, ...details }));
}

/** @param {string | Blob} message a command, or a file to open */
export function transmit(message) {
  if (new Blob([message]).size > MOST_BYTES) {
    return notify(say("That is over the limit of 16 MB"));
  }
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(message);
  sent += 1;
  document.body.ariaBusy = "true";
}
