// Starting a game, and the questions that need a yes.

import { byId, fill, html } from "shared/dom.js";
import { say } from "shared/language.js";
import { send } from "./link.js";
import { formOf, remember, valuesOf } from "./settings.js";
import { state } from "./store.js";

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

/** @param {import("./store.js").News["warning"]} warning */
export function warnOfForfeit({ fen, move, text, ruling }) {
  const insist = () => send("move", { fen, move, insist: true });
  confirmThen(text, say("Play it anyway", "仍然这样走"), insist, ruling);
}

/** @param {string} [fen] the position to start from, if one is settled */
export function askNewGame(fen) {
  const form = formOf("new-game");
  form.fen.value = fen ?? state.game.fen;
  if (fen) form.start.value = "fen";
  else if (["fen", "continue"].includes(form.start.value)) form.start.value = "usual";
  showRelevantFields();
  dialog("new-game").showModal();
}

/** @param {Element} preset */
function levelOf(preset) {
  return state.presets[preset.getAttribute("data-preset") ?? ""];
}

function showRelevantFields() {
  const form = formOf("new-game");
  const { players, start, clock, level, other_level } = valuesOf(form);
  const isNew = start !== "continue";
  const relevant = {
    level: players !== "people",
    other_level: players === "engines",
    fen: start === "fen",
    rules: isNew,
    clock: isNew,
    minutes: isNew && clock === "on",
    increment: isNew && clock === "on",
  };
  for (const [name, isShown] of Object.entries(relevant)) {
    form.querySelector(`[name=${name}]`)?.closest(".field")?.toggleAttribute("hidden", !isShown);
  }
  // A hidden field must not be able to hold the form back.
  form.minutes.disabled = form.increment.disabled = !relevant.minutes;
  fill(byId("level-shown"), level);
  fill(byId("other-level-shown"), other_level);
  for (const preset of form.querySelectorAll("[data-preset]")) {
    preset.ariaPressed = `${levelOf(preset) === Number(level)}`;
  }
}

function startGame() {
  const values = valuesOf(formOf("new-game"));
  const { players, start, fen, rules, minutes, increment } = values;
  const [level, other] = [Number(values.level), Number(values.other_level)];
  const isRed = players === "red" || (players === "random" && Math.random() < 0.5);
  /** @typedef {import("../types").NewGame["levels"]} Levels */
  /** @type {Levels} */
  const alone = isRed ? [null, level] : [level, null];
  /** @type {Record<string, Levels | undefined>} */
  const pairs = { people: [null, null], engines: [level, other] };
  const levels = pairs[players] ?? alone;
  const millis = (/** @type {string} */ seconds, scale = 1) =>
    Math.round(Number(seconds) * scale * 1000);
  if (start === "continue") return send("continue", { levels });
  send("new", {
    levels,
    rules,
    random_sides: players === "random",
    fen: start === "fen" ? fen : null,
    handicap: ["usual", "fen"].includes(start) ? null : start,
    clock: minutes ? [millis(minutes, 60), millis(increment)] : null,
  });
}

export function setUpDialogs() {
  const form = formOf("new-game");
  remember("new-game");
  form.oninput = form.onchange = showRelevantFields;
  form.onsubmit = startGame;
  for (const preset of form.querySelectorAll("[data-preset]")) {
    preset.addEventListener("click", () => {
      form.level.value = levelOf(preset);
      form.dispatchEvent(new Event("change"));
    });
  }
  byId("new").onclick = () => askNewGame();
  byId("open-settings").onclick = () => dialog("settings").showModal();
  for (const button of document.querySelectorAll("[data-close]")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
}
