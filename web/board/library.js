// The library: the list of games, and the explorer beside the analysis.

import { byId, fill, html } from "shared/dom.js";
import { locale, moveName, say } from "shared/language.js";
import { confirmThen, dialog, formOf, redraw, valuesOf } from "../live/page.js";
import { send } from "./link.js";
import { currentTab, isNamed, state } from "./store.js";

/** @import { ListedGame } from "../types" */

const PAGE = 100;
let most = PAGE;
/** @type {number | null} The game that was just deleted. */
let deleted = null;

function list() {
  send("list", { query: valuesOf(formOf("library")), most });
}

/** @param {string} among */
export function showLibrary(among = "") {
  formOf("library").reset();
  formOf("library").among.value = among;
  [most, deleted] = [PAGE, null];
  fill(byId("listed"));
  list();
  dialog("library").showModal();
}

/** Goes back to the list as it was left, with what has changed in it. */
function reopenLibrary() {
  deleted = null;
  list();
  dialog("library").showModal();
}

/** @param {number} id @param {boolean} removed */
function setRemoved(id, removed) {
  deleted = removed ? id : null;
  send("set_removed", { id, removed });
  list();
}

/** @param {ListedGame} game @param {boolean} here whether to open it at the position shown */
function gameButton({ id, title, moves, touched }, here) {
  const onclick = () => {
    dialog("library").close();
    send("open", { id, pause: true, here });
  };
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  const when = touched && new Date(touched).toLocaleString(locale.chinese ? "zh" : "en-GB", style);
  const facts = [moves === 1 ? say("1 move") : say("{#0} moves", moves), when].filter(Boolean);
  return html(
    "button",
    { type: "button", class: `game ${id === state.game.id ? "shown" : ""}`, onclick },
    html("span", {}, isNamed(title) ? title : `${say("Untitled game")} ${title}`),
    html("small", { class: "quiet" }, facts.join(" · ")),
  );
}

/** @param {import("./store.js").News["games"]} found */
export function drawGames({ total, games, problem }) {
  const { among } = valuesOf(formOf("library"));
  /** @param {string} text @param {() => void} onclick */
  const button = (text, onclick) => html("button", { type: "button", onclick }, text);
  const remove = (/** @type {ListedGame} */ { id, title }) =>
    confirmThen(
      say("Delete this game?"),
      say("Delete"),
      () => setRemoved(id, true),
      title ? [title] : [],
    );
  const row = (/** @type {ListedGame} */ game) =>
    among === "removed"
      ? html(
          "div",
          { class: "row" },
          html("div", { inert: true }, gameButton(game, false)),
          button(say("Restore"), () => setRemoved(game.id, false)),
        )
      : html(
          "div",
          { class: "row" },
          gameButton(game, among === "position"),
          button(say("Delete"), () => remove(game)),
        );
  const more = () => {
    most += PAGE;
    list();
  };
  const last = deleted;
  const undo = last !== null && button(say("Undo the deletion"), () => setRemoved(last, false));
  fill(byId("found"), problem ?? gameCount(total), undo);
  fill(byId("listed"), ...games.map(row), games.length < total && button(say("More"), more));
}

/** @param {number} count */
function gameCount(count) {
  return count === 1 ? say("1 game") : say("{#0} games", count.toLocaleString());
}

/** The explorer's filter, while it is in use. */
export function exploredQuery() {
  const isOpen = byId("explorer").hasAttribute("open") && state.game && currentTab() === "analyse";
  return isOpen ? valuesOf(formOf("explorer")) : null;
}

/** @param {import("../types").ExploredMove} entry */
function exploredRow({ step, results }) {
  const [[red, draws, black, open], { node }] = [results, state.game];
  const shares = Object.entries({ red, draw: draws, black }).map(([kind, count]) => {
    const percent = (100 * count) / (red + draws + black || 1);
    const share = html("span", { class: kind }, percent >= 15 && `${Math.round(percent)}%`);
    share.style.width = `${percent}%`;
    return share;
  });
  const title = say("Red won {0}, {1} drawn, Black won {2}", red, draws, black);
  return html(
    "button",
    { class: "explored", title, onclick: () => send("line", { node, moves: [step.move] }) },
    html("span", {}, moveName(step)),
    html("span", { class: "quiet" }, (red + draws + black + open).toLocaleString()),
    html("span", { class: "shares" }, ...shares),
  );
}

export function drawExplorer() {
  formOf("explorer").player.placeholder = say("Player");
  if (!state.explorer) return fill(byId("opening"));
  const { opening, total, moves, games } = state.explorer;
  fill(byId("opening"), [gameCount(total), opening].filter(Boolean).join(" · "));
  fill(
    byId("explored"),
    ...moves.map(exploredRow),
    ...games.map((game) => gameButton({ ...game, touched: null }, true)),
  );
}

export function setUpLibrary() {
  byId("games").onclick = reopenLibrary;
  formOf("library").oninput = () => {
    most = PAGE;
    list();
  };
  formOf("explorer").oninput = byId("explorer").ontoggle = redraw;
  for (const id of ["library", "explorer"]) formOf(id).onsubmit = (event) => event.preventDefault();
}
