// The connection to one room.

import { byId } from "shared/dom.js";
import { locale } from "shared/language.js";
import { notify } from "../live/page.js";
import { openSocket, retry, showOnly } from "../live/socket.js";
import { TOKEN } from "./words.js";

/** @import { RoomNews, RoomRequest, Text } from "../types" */

/** The server speaks at least every 15 seconds. A phone that has slept may never hear its socket close. */
const SILENCE_MS = 20_000;
const CHECK_MS = 1000;

/** @type {WebSocket} */
let socket;
let heardAt = 0;

/** @param {Text} text */
export function textOf(text) {
  return text[locale.chinese ? 1 : 0];
}

/** @param {RoomRequest} request */
export function send(request) {
  if (socket.readyState !== WebSocket.OPEN) return;
  notify("");
  socket.send(JSON.stringify(request));
}

/** @param {boolean} isOffline */
function showOffline(isOffline) {
  byId("offline").hidden = !isOffline;
  byId("room").inert = isOffline;
}

/** @param {string} id @param {(news: RoomNews) => void} receive */
export function connect(id, receive) {
  /** @param {boolean} goesOn */
  const drop = (goesOn) => {
    clearInterval(watch);
    socket.onclose = socket.onmessage = null;
    socket.close();
    showOffline(true);
    if (goesOn) retry(() => connect(id, receive));
  };
  const watch = setInterval(() => Date.now() - heardAt > SILENCE_MS && drop(true), CHECK_MS);
  [socket, heardAt] = [openSocket("/room", `room.${id}`, `token.${TOKEN}`), Date.now()];
  socket.onclose = () => drop(true);
  socket.onmessage = ({ data }) => {
    /** @type {RoomNews} */
    const news = JSON.parse(data);
    heardAt = Date.now();
    if ("refused" in news) {
      drop(news.refused.retry);
      return showOnly(textOf(news.refused.why));
    }
    if ("room" in news) showOffline(false);
    if ("notice" in news) notify(textOf(news.notice));
    receive(news);
  };
}
