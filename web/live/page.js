// What every page that talks to chuhe has: notices, dialogs and keys.

import { byId, fill, html, isTyping } from "shared/dom.js";

const NOTICE_MS = 6000;
let noticeTimer = 0;

/** Asks for the page to be drawn again. */
export function redraw() {
  dispatchEvent(new Event("redraw"));
}

/** Shows a message for a while; the empty one takes it away. @param {string} text */
export function notify(text) {
  // A sentence gets its capital, but a move such as h2e2 stays as it is.
  fill(
    byId("notice"),
    text.replace(/^[a-z](?=[a-z ])/, (first) => first.toUpperCase()),
  );
  clearTimeout(noticeTimer);
  if (text) noticeTimer = window.setTimeout(notify, NOTICE_MS + 40 * text.length, "");
}

/** @param {string} id */
export function formOf(id) {
  return /** @type {HTMLFormElement} */ (byId(id).querySelector("form"));
}

/** @param {HTMLFormElement} form */
export function valuesOf(form) {
  return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
}

/** @param {string} id */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

/** @param {string} question @param {string} yes @param {() => void} act @param {string[]} details */
export function confirmThen(question, yes, act, details = []) {
  fill(
    byId("question"),
    question.replace(/^./, (first) => first.toUpperCase()),
  );
  fill(byId("reasons"), ...details.map((line) => html("li", {}, line)));
  fill(byId("yes"), yes);
  formOf("confirm").onsubmit = act;
  dialog("confirm").showModal();
}

/** Closes dialogs by their `data-close` buttons, and presses buttons by their `data-key`. */
export function setUpButtons() {
  for (const button of document.querySelectorAll("[data-close]")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
  addEventListener("keydown", (event) => {
    if (isTyping(event) || document.querySelector("dialog[open]")) return;
    const keyed = document.querySelectorAll(`[data-key="${CSS.escape(event.key)}" i]`);
    const button = [...keyed].find((it) => !it.closest("[hidden], [inert]"));
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    button.click();
  });
}

/** Redraws only if `source` has changed, so that an open menu or a half-pressed button outlasts it.
 * @param {HTMLElement} part @param {unknown} source @param {() => import("shared/dom.js").Child[]} children */
export function fillIfChanged(part, source, children) {
  const key = JSON.stringify([document.documentElement.lang, source]);
  if (part.dataset.source !== key) fill(part, ...children());
  part.dataset.source = key;
}
