// Sockets to chuhe, which are opened again whenever they break.

import { byId, fill } from "shared/dom.js";
import { say } from "shared/language.js";
import { memory } from "./memory.js";

const RETRY_MS = 1000;

/** The host's address brings a key. It leaves the address bar, where it could be seen or shared. */
function hostKey() {
  const given = /^#key=([\w-]+)$/.exec(location.hash)?.[1];
  if (given && memory.write("localStorage", "key", given))
    history.replaceState(null, "", location.pathname);
  return given ?? memory.read("localStorage", "key") ?? "none";
}

const KEY = hostKey();

/** A page can set no header of a socket but its protocols. @param {string} path @param {string[]} secrets */
export function openSocket(path, ...secrets) {
  const address = location.origin.replace("http", "ws") + path;
  return new WebSocket(address, ["chuhe", `key.${KEY}`, ...secrets]);
}

/** @param {() => void} reopen */
export function retry(reopen) {
  setTimeout(reopen, RETRY_MS);
}

/** After a socket of the host's has closed: the same again, unless this is not the host. @param {() => void} reopen */
export function retryAsHost(reopen) {
  const socket = openSocket("/standing");
  socket.onclose = () => retry(reopen);
  socket.onmessage = ({ data }) => {
    if (data === "true") return;
    socket.onclose = null;
    showOnly(
      say(
        "This page is the host’s. Ask for a room’s link, or open the address that chuhe serve printed.",
      ),
    );
  };
}

/** Puts a message in place of the page. @param {string} text */
export function showOnly(text) {
  fill(
    byId("offline"),
    text.replace(/^./, (first) => first.toUpperCase()),
  );
  byId("offline").hidden = false;
  byId("offline").removeAttribute("data-say");
  document.body.classList.remove("ready");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
