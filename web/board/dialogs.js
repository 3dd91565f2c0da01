// Starting a game, and the questions that need a yes.

import { byId, fill } from "shared/dom.js";
import { say } from "shared/language.js";
import { confirmThen, dialog, formOf, valuesOf } from "../live/page.js";
import { remember } from "../live/settings.js";
import { isWaiting, send } from "./link.js";
import { state } from "./store.js";

/** @type {string | null} The dialog whose request is on its way. */
let asking = null;

/** The dialog stays open, with what was typed, unless its request opens a game. @param {string} id @param {() => void} ask */
export function submitAndWait(id, ask) {
  formOf(id).onsubmit = (event) => {
    event.preventDefault();
    if (asking === id && isWaiting()) return;
    asking = id;
    ask();
  };
  dialog(id).onclose = () => formOf(id).querySelector(".fault")?.replaceChildren();
}

/** Returns whether the dialog shows the notice. @param {boolean} isReplaced @param {string | undefined} notice */
export function answerDialog(isReplaced, notice) {
  if (!asking || !(isReplaced || notice)) return false;
  if (isReplaced) dialog(asking).close();
  else
    formOf(asking)
      .querySelector(".fault")
      ?.replaceChildren(notice ?? "");
  asking = null;
  return !isReplaced;
}

/** @param {import("./store.js").News["warning"]} warning */
export function warnOfForfeit({ fen, move, text, ruling }) {
  const insist = () => send("move", { fen, move, insist: true });
  confirmThen(text, say("Play it anyway"), insist, ruling);
}

/** @param {"fen" | "continue"} [start] if that is settled @param {string} fen */
export function askNewGame(start, fen = state.game.fen) {
  const form = formOf("new-game");
  form.fen.value = fen;
  if (start) form.start.value = start;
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
  const relevant = {
    level: players !== "people",
    other_level: players === "engines",
    fen: start === "fen",
    minutes: clock === "on",
    increment: clock === "on",
  };
  for (const [name, isShown] of Object.entries(relevant)) {
    form.querySelector(`[name=${name}]`)?.closest(".field")?.toggleAttribute("hidden", !isShown);
  }
  // A hidden field must not be able to hold the form back.
  form.minutes.disabled = form.increment.disabled = !relevant.minutes;
  const giver = ["people", "engines"].includes(players) ? say("Red") : say("The engine");
  const odds = {
    horse: say("a horse"),
    "two-horses": say("two horses"),
    chariot: say("a chariot"),
    "nine-pieces": say("nine pieces"),
  };
  for (const [name, pieces] of Object.entries(odds)) {
    form.querySelector(`[value=${name}]`)?.replaceChildren(say("{0} gives {1}", giver, pieces));
  }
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
  send("new", {
    levels,
    rules,
    random_sides: players === "random",
    continues: start === "continue",
    fen: start === "fen" ? fen : null,
    handicap: ["usual", "fen", "continue"].includes(start) ? null : start,
    clock: minutes ? [millis(minutes, 60), millis(increment)] : null,
  });
}

export function setUpDialogs() {
  const form = formOf("new-game");
  remember("new-game");
  form.oninput = form.onchange = showRelevantFields;
  submitAndWait("new-game", startGame);
  for (const preset of form.querySelectorAll("[data-preset]")) {
    preset.addEventListener("click", () => {
      form.level.value = levelOf(preset);
      form.dispatchEvent(new Event("change"));
    });
  }
  byId("new").onclick = () => askNewGame();
}
