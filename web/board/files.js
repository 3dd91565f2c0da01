// Getting games in and out.

import { byId, fill, html } from "shared/dom.js";
import { say } from "shared/language.js";
import { dialog } from "./dialogs.js";
import { notify, send, transmit } from "./link.js";
import { formOf, valuesOf } from "./settings.js";
import { memory, state } from "./store.js";

/** @type {string | null} The game that the present one replaced. */
let previous = memory.read("sessionStorage", "previous");

/** @param {string} stored */
export function keepPrevious(stored) {
  previous = stored;
  memory.write("sessionStorage", "previous", stored);
}

/** @param {string[]} titles the games of a file, of which the first is open */
export function offerLibrary(titles) {
  const entries = titles.map((title, game) => {
    const onclick = () => {
      dialog("open").close();
      send("pick", { game });
    };
    return html("button", { type: "button", class: "move", onclick }, `${game + 1}. ${title}`);
  });
  fill(byId("library"), ...entries);
  showOpenDialog();
}

/** @param {import("./store.js").News["download"]} file */
export function download({ name, bytes, losses }) {
  const href = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (losses.length) notify(losses.join(". "));
}

function showOpenDialog() {
  byId("previous").hidden = !previous;
  dialog("open").showModal();
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  dialog("open").close();
  try {
    // A socket would break on a file that cannot be read, such as a folder.
    await file.slice(0, 1).arrayBuffer();
  } catch {
    return notify(say(`Cannot read ${file.name}`, `无法读取 ${file.name}`));
  }
  transmit(file);
}

function setUpImport() {
  const picker = /** @type {HTMLInputElement} */ (byId("file"));
  byId("import").onclick = showOpenDialog;
  byId("choose-file").onclick = () => picker.click();
  picker.onchange = () => openFile(picker.files?.[0]).then(() => (picker.value = ""));
  formOf("open").onsubmit = () => send("paste", { text: valuesOf(formOf("open")).moves });
  byId("previous").onclick = () => previous && send("restore", { stored: previous, pause: true });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
  addEventListener("paste", (event) => {
    if (event.target instanceof Element && event.target.closest("input, textarea, dialog")) return;
    const text = event.clipboardData?.getData("text");
    if (text) send("paste", { text });
    else openFile(event.clipboardData?.files[0]);
  });
}

export function setUpFiles() {
  setUpImport();
  byId("export").onclick = () => {
    fill(byId("fen"), state.game.fen);
    byId("review-exports").hidden = !state.review?.result;
    dialog("save").showModal();
  };
  byId("copy-fen").onclick = () =>
    navigator.clipboard.writeText(state.game.fen).then(
      () => notify(say("The FEN is copied", "已复制 FEN")),
      () => notify(say("The browser refused to copy", "浏览器不允许复制")),
    );
  for (const button of document.querySelectorAll("[data-format]")) {
    const format = /** @type {import("../types").Export} */ (button.getAttribute("data-format"));
    button.addEventListener("click", () => send("export", { format }));
  }
}
