// What the player has chosen. The form in the settings dialog is the only copy.

import { byId, html } from "shared/dom.js";
import { locale, translatePage } from "shared/language.js";
import { memory } from "./memory.js";
import { dialog, formOf, redraw, valuesOf } from "./page.js";

/** Each page's settings begin with these: a name, a label, and the choices with the default first. */
const COMMON = /** @type {const} */ ([
  ["language", "Language", { "": "Automatic", zh: "中文 (itself)", en: "English (itself)" }],
  ["notation", "Moves", { "": "By language", chinese: "炮二平五", wxf: "C2=5" }],
  ["pieces", "Pieces", { characters: "Characters", pictures: "Pictures" }],
  ["sound", "Sound", { off: "Off", on: "On" }],
]);

/** @param {(typeof COMMON)[number]} setting */
function drawField([name, label, choices]) {
  const choice = (/** @type {string[]} */ [value, text], /** @type {number} */ index) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name, value, checked: !index }),
      html("span", { "data-say": text }),
    );
  const row = html("div", { class: "choices" }, ...Object.entries(choices).map(choice));
  return html("div", { class: "field" }, html("span", { "data-say": label }), row);
}

/** Gives a form the values that it had last time, and stores it as it changes. @param {string} id */
export function remember(id) {
  const form = formOf(id);
  const stored = () => new URLSearchParams(memory.read("localStorage", id) ?? "");
  for (const [name, value] of stored()) {
    if (form.elements.namedItem(name)) form[name].value = value;
  }
  // Another page's form of the same name may have more fields.
  form.addEventListener("change", () => {
    const values = { ...Object.fromEntries(stored()), ...valuesOf(form) };
    memory.write("localStorage", id, new URLSearchParams(values).toString());
  });
}

export function settings() {
  return valuesOf(formOf("settings"));
}

/** @param {string} name @param {string} value */
export function changeSetting(name, value) {
  formOf("settings")[name].value = value;
  formOf("settings").dispatchEvent(new Event("change"));
}

export function setUpSettings() {
  const prefersChinese = locale.chinese;
  const apply = () => {
    const { language, notation } = settings();
    locale.chinese = language ? language === "zh" : prefersChinese;
    locale.notation = notation === "wxf" || notation === "chinese" ? notation : null;
    translatePage();
    redraw();
  };
  formOf("settings")
    .querySelector("h2")
    ?.after(...COMMON.map(drawField));
  remember("settings");
  byId("open-settings").onclick = () => dialog("settings").showModal();
  formOf("settings").addEventListener("change", apply);
  byId("language").onclick = () => changeSetting("language", locale.chinese ? "en" : "zh");
  apply();
}

export function pieceStyle() {
  return settings().pieces === "pictures" ? "pictures" : "characters";
}
