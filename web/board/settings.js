// What the player has chosen. The form in the settings dialog is the only copy.

import { byId } from "shared/dom.js";
import { locale, translatePage } from "shared/language.js";
import { memory, redraw } from "./store.js";

/** @param {string} id */
export function formOf(id) {
  return /** @type {HTMLFormElement} */ (byId(id).querySelector("form"));
}

/** @param {HTMLFormElement} form */
export function valuesOf(form) {
  return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
}

/** Gives a form the values that it had last time, and stores it as it changes. @param {string} id */
export function remember(id) {
  const form = formOf(id);
  for (const [name, value] of new URLSearchParams(memory.read("localStorage", id) ?? "")) {
    if (form.elements.namedItem(name)) form[name].value = value;
  }
  form.addEventListener("change", () => {
    memory.write("localStorage", id, new URLSearchParams(valuesOf(form)).toString());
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
  remember("settings");
  formOf("settings").addEventListener("change", apply);
  byId("language").onclick = () => changeSetting("language", locale.chinese ? "en" : "zh");
  apply();
}
