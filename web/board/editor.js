// The position editor. The server says whether a set-up is legal.

import { drawPiece } from "shared/artwork.js";
import { piecesOf } from "shared/board.js";
import { byId, fill, html, svg } from "shared/dom.js";
import { say, sideName } from "shared/language.js";
import { redraw } from "../live/page.js";
import { askNewGame } from "./dialogs.js";
import { send } from "./link.js";
import { sideOf, state, view } from "./store.js";

const START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";
const ERASER = "x";
const NAMES = ["general", "advisor", "elephant", "horse", "chariot", "cannon", "soldier"];

/** @type {import("./store.js").News["setup"] | undefined} */
let verdict;
/** Whether the set-up is on its way to being a game. */
let isHandedIn = false;

export function draftFen() {
  const letterAt = (/** @type {string} */ point) => view.draft?.pieces.get(point) ?? " ";
  const rows = [..."9876543210"].map((rank) =>
    [..."abcdefghi"].map((f) => letterAt(f + rank)).join(""),
  );
  const ranks = rows.join("/").replace(/ +/g, (gap) => `${gap.length}`);
  return `${ranks} ${view.draft?.turn === "black" ? "b" : "w"}`;
}

/** @param {Partial<import("./store.js").Draft>} change */
function edit(change) {
  view.draft = { pieces: new Map(), turn: "red", tool: "", ...view.draft, ...change };
  [view.selected, isHandedIn] = [null, false];
  send("check_setup", { fen: draftFen() });
  redraw();
}

/** Puts the chosen piece on a point, or takes it away if it is there. @param {string} point */
export function editPoint(point) {
  if (!view.draft) return;
  const { pieces, tool } = view.draft;
  if (tool === ERASER || pieces.get(point) === tool) pieces.delete(point);
  else pieces.set(point, tool);
  edit({});
}

/** @param {string} from @param {string | null} to none for off the board */
export function moveInDraft(from, to) {
  const letter = view.draft?.pieces.get(from);
  view.draft?.pieces.delete(from);
  if (letter && to) view.draft?.pieces.set(to, letter);
  edit({});
}

/** For when another game comes. Set up goes on with an unfinished one. */
export function shelveDraft() {
  if (view.draft) view.shelved = isHandedIn ? null : view.draft;
  [view.draft, isHandedIn] = [null, false];
}

export function resumeDraft() {
  if (view.draft) edit({});
}

export function faultyPoint() {
  return verdict?.point;
}

/** @param {import("./store.js").News["setup"]} setup */
export function noteSetup(setup) {
  verdict = setup;
}

/** @param {import("shared/artwork.js").PieceStyle} style */
export function drawEditor(style) {
  if (!view.draft) return;
  const { tool, turn } = view.draft;
  /** @param {string} id @param {string} title @param {Node | string} face */
  const toolButton = (id, title, face) => {
    const onclick = () => edit({ tool: id === tool ? "" : id });
    return html(
      "button",
      { title, "aria-label": title, "aria-pressed": `${id === tool}`, onclick },
      face,
    );
  };
  const pieces = [..."KABNRCPkabnrcp"].map((letter, index) => {
    const name = say(`${sideOf(letter)} ${NAMES[index % 7]}`);
    const face = svg("svg", { viewBox: "-50 -48 100 102" }, drawPiece(letter, style));
    return toolButton(
      letter,
      name.replace(/^./, (first) => first.toUpperCase()),
      face,
    );
  });
  const [move, erase] = [say("Move"), say("Erase")];
  const sides = /** @type {const} */ (["red", "black"]).map((side) => {
    const attributes = { "aria-pressed": `${side === turn}`, onclick: () => edit({ turn: side }) };
    return html("button", attributes, say("{0} first", sideName(side)));
  });
  fill(byId("palette"), ...pieces);
  fill(byId("tools"), toolButton("", move, move), toolButton(ERASER, erase, erase), ...sides);

  const isLegal = verdict?.fen === draftFen() && !verdict.problem;
  fill(byId("problem"), verdict?.problem ?? say("The position is legal"));
  byId("problem").classList.toggle("wrong", Boolean(verdict?.problem));
  fill(byId("draft-fen"), draftFen());
  for (const id of ["edit-play", "edit-analyse"]) byId(id).toggleAttribute("disabled", !isLegal);
}

export function setUpEditor() {
  byId("edit").onclick = () => {
    if (view.draft) return;
    if (state.clocks?.running || state.game.phase === "thinking") send("pause");
    edit(view.shelved ?? { pieces: piecesOf(state.game.fen), turn: state.game.turn });
    view.shelved = null;
  };
  byId("edit-clear").onclick = () =>
    edit({ pieces: new Map(Object.entries({ e0: "K", d9: "k" })) });
  byId("edit-start").onclick = () => edit({ pieces: piecesOf(START), turn: "red" });
  byId("edit-analyse").onclick = () => {
    isHandedIn = true;
    send("paste", { text: draftFen() });
  };
  byId("edit-play").onclick = () => {
    isHandedIn = true;
    askNewGame("fen", draftFen());
  };
  byId("edit-cancel").onclick = () => {
    [view.draft, view.selected] = [null, null];
    redraw();
  };
}
