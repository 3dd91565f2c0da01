// What games, seats and their occupants are called, and who this browser is.

import { say } from "shared/language.js";
import { memory } from "../live/memory.js";

/** @import { Kind, SeatView } from "../types" */

export const LEVELS = ["easy", "medium", "hard"];

/** It holds this browser's seats. The server keeps only its digest. */
export const TOKEN = memory.read("localStorage", "token") ?? freshToken();

function freshToken() {
  const token = [...crypto.getRandomValues(new Uint32Array(4))]
    .map((word) => word.toString(16).padStart(8, "0"))
    .join("");
  memory.write("localStorage", "token", token);
  return token;
}

/** Makes a field hold the name that this browser last played under. @param {HTMLInputElement} field */
export function keepName(field) {
  field.value = memory.read("localStorage", "name") ?? "";
  field.oninput = () => memory.write("localStorage", "name", field.value);
}

/** @param {Kind} kind */
export function gameName(kind) {
  return { xiangqi: say("Xiangqi"), checkers: say("Chinese checkers"), doudizhu: say("Dou Dizhu") }[
    kind
  ];
}

/** @param {string} level */
export function computerName(level) {
  return say("Computer ({0})", [say("easy"), say("medium"), say("hard")][LEVELS.indexOf(level)]);
}

/** @param {SeatView} seat @param {number} index */
export function occupantName({ name, computer }, index) {
  if (computer) return computerName(computer);
  return name === null ? say("Free seat") : name || say("Player {0}", index + 1);
}

/** Shows the parts of the page that belong to a game, or to the lobby. @param {Kind | "lobby"} place */
export function showPartsOf(place) {
  for (const part of document.querySelectorAll(`[data-in]:not([data-in~=${place}])`)) part.remove();
  document.body.dataset.place = place;
  document.body.classList.add("ready");
}
