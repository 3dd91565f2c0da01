// Getting games in and out.

import { byId, fill, html } from "shared/dom.js";
import { say } from "shared/language.js";
import { confirmThen, dialog, formOf, notify, valuesOf } from "../live/page.js";
import { submitAndWait } from "./dialogs.js";
import { draftFen } from "./editor.js";
import { send, transmit } from "./link.js";
import { state, view } from "./store.js";

/** @param {import("./store.js").News["download"]} file */
export function download({ name, bytes, losses }) {
  const save = () => {
    const href = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const question = say("This format cannot hold all of the game");
  if (losses.length) confirmThen(question, say("Save anyway"), save, losses);
  else save();
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  dialog("open").close();
  try {
    // A socket would break on a file that cannot be read, such as a folder.
    await file.slice(0, 1).arrayBuffer();
  } catch {
    return notify(say("Cannot read {0}", file.name));
  }
  transmit(file);
}

function setUpImport() {
  const picker = /** @type {HTMLInputElement} */ (byId("file"));
  byId("import").onclick = () => dialog("open").showModal();
  byId("choose-file").onclick = () => picker.click();
  picker.onchange = () => openFile(picker.files?.[0]).then(() => (picker.value = ""));
  submitAndWait("open", () => send("paste", { text: valuesOf(formOf("open")).moves }));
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

function shownFen() {
  return view.draft ? draftFen() : state.game.fen;
}

export function setUpFiles() {
  setUpImport();
  byId("export").onclick = () => {
    fill(byId("fen"), shownFen());
    byId("review-exports").hidden = !state.review?.result || Boolean(view.draft);
    dialog("save").showModal();
  };
  byId("copy-fen").onclick = () =>
    navigator.clipboard.writeText(shownFen()).then(
      () => notify(say("The FEN is copied")),
      () => notify(say("The browser refused to copy")),
    );
  for (const button of document.querySelectorAll("[data-format]")) {
    const format = /** @type {import("../types").Export} */ (button.getAttribute("data-format"));
    button.addEventListener("click", () =>
      send("export", { format, fen: view.draft && draftFen() }),
    );
  }
}
