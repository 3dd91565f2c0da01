// The page: it passes on what the player wants, and draws what the server says.

import { byId, fill } from "shared/dom.js";
import { locale, say, sideName } from "shared/language.js";
import { badgeOf } from "shared/verdicts.js";
import { drawPlayers, noteClocks } from "../live/clocks.js";
import { notify, redraw, setUpButtons } from "../live/page.js";
import { pieceStyle, settings, setUpSettings } from "../live/settings.js";
import { soundXiangqi } from "../live/sound.js";
import { drawAnalysis, drawEndgame, drawScoreBar, setUpAnalysis } from "./analysis.js";
import { drawComment, resendComment, setUpComment } from "./comment.js";
import { answerDialog, setUpDialogs, warnOfForfeit } from "./dialogs.js";
import { drawDrill, setUpDrill } from "./drill.js";
import {
  draftFen,
  drawEditor,
  faultyPoint,
  noteSetup,
  resumeDraft,
  setUpEditor,
  shelveDraft,
} from "./editor.js";
import { download, setUpFiles } from "./files.js";
import { askForGame, followAddress, forgetOldGames, rememberGame } from "./greeting.js";
import { board, hand } from "./input.js";
import { drawExplorer, drawGames, exploredQuery, setUpLibrary, showLibrary } from "./library.js";
import { connect, isWaiting, send } from "./link.js";
import {
  drawHeading,
  drawPlay,
  drawReview,
  drawTabs,
  setUpPanels,
  shownVerdict,
} from "./panels.js";
import { currentTab, isFlipped, onBoard, recallView, state, storeView, view } from "./store.js";
import { drawTree, isFolded, markCurrentMove, setUpTree } from "./tree.js";

/** @type {Record<string, number | undefined>} */
const RED_SHARES = { "1-0": 100, "0-1": 0, "1/2-1/2": 50 };

/** What the server was last told to prefer, and to explore. */
let [preferred, explored] = ["", ""];
/** Until the greeting is answered, the server's game is not yet this tab's. */
let isGreeting = true;
let wasGreetingRefused = false;
/** A button that is replaced between press and release gets no click. */
let isPressing = false;
/** @type {Map<() => void, unknown[]>} What each part was last drawn from. */
const drawnFrom = new Map();

function greet() {
  [preferred, explored, isGreeting, wasGreetingRefused] = ["", "", true, false];
  sendPreferences();
  askForGame();
  resendComment();
}

function finishGreeting() {
  isGreeting = false;
  if (!wasGreetingRefused && !state.game.unsaved) forgetOldGames();
  resumeDraft();
  if (currentTab() === "review" && !state.review) send("review");
}

function sendPreferences() {
  // A tab out of view stops heating the room.
  const isLive =
    state.game && currentTab() === "analyse" && settings().engine === "on" && !document.hidden;
  const wxf = locale.notation ? locale.notation === "wxf" : !locale.chinese;
  const wanted = { chinese: locale.chinese, wxf, lines: isLive ? Number(settings().lines) : 0 };
  if (JSON.stringify(wanted) !== preferred) send("prefer", wanted);
  const query = exploredQuery();
  if (JSON.stringify(query) !== explored) send("explore", { query });
  [preferred, explored] = [JSON.stringify(wanted), JSON.stringify(query)];
}

/** @param {import("./store.js").Update} update */
function receive(update) {
  const { notice, warning, replaced, collection, games, download: file, setup, ...parts } = update;
  const before = state.game;
  Object.assign(state, parts);
  if (parts.game && (parts.game.node !== before?.node || parts.game.fen !== before.fen)) {
    if (!view.draft) hand.drop();
    view.followed = 0;
  }
  if (parts.game && !isGreeting) soundXiangqi(before, parts.game);
  if ("drill" in parts && !view.draft) hand.drop();
  if ("clocks" in parts) noteClocks(state.clocks);
  if (replaced && !isGreeting) {
    shelveDraft();
    Object.assign(view, { flipped: false, reviewing: false, selected: null });
  }
  const isAnswered = answerDialog(Boolean(replaced), notice);
  if (setup) noteSetup(setup);
  if (warning) warnOfForfeit(warning);
  if (collection) showLibrary("file");
  if (games) drawGames(games);
  if (file) download(file);
  if (notice && !isAnswered) notify(notice);
  wasGreetingRefused ||= Boolean(notice);
  if (isGreeting && !isWaiting()) finishGreeting();
  if (!isGreeting && (parts.game || parts.handled || "stored" in parts)) rememberGame();
  draw();
}

/** @returns {import("shared/board.js").Scene} */
function scene() {
  if (view.draft) return { fen: draftFen(), check: faultyPoint() };
  const targets = onBoard()
    .legal.filter((move) => move.slice(0, 2) === view.selected)
    .map((move) => move.slice(2));
  if (state.drill) {
    const { fen, check, steps } = state.drill;
    return { fen, check, targets, last: steps.at(-1)?.move };
  }
  const { fen, last, check, hint } = state.game;
  const verdict = shownVerdict();
  const better = view.followed ? verdict?.better[view.followed - 1] : undefined;
  if (better) return { fen: better.fen, last: better.move, check: better.check };
  const lines = verdict?.mark ? [verdict.better] : state.analysis?.lines.map(({ steps }) => steps);
  const arrows = hint ? [hint] : lines?.map(([first]) => first.move);
  return { fen, last, check, targets, arrows, badge: badgeOf(verdict) };
}

/** @param {() => void} part @param {unknown[]} sources */
function drawIfChanged(part, ...sources) {
  const all = [currentTab(), JSON.stringify(settings()), ...sources];
  if (drawnFrom.get(part)?.every((source, index) => source === all[index])) return;
  drawnFrom.set(part, all);
  part();
}

function draw() {
  if (isGreeting) return;
  sendPreferences();
  const { game, tree, review, analysis, book, endgame, explorer } = state;
  const { selected, cursor, followed } = view;
  board.draw({
    ...scene(),
    selected,
    cursor,
    flipped: isFlipped(),
    chinese: locale.chinese,
    style: pieceStyle(),
  });
  // A dropped piece stays where it fell until the server has answered.
  if (!hand.isDragging() && !isWaiting()) board.release();
  drawScoreBar((shownVerdict() ?? analysis?.lines[0])?.expected ?? RED_SHARES[game.result ?? ""]);
  byId("board").ariaLabel = say("Board: press Enter for a cursor");
  const nameOf = (/** @type {import("../types").Side} */ side) =>
    state.drill ? sideName(side) : game.players[side].name;
  drawPlayers(
    { red: nameOf("red"), black: nameOf("black") },
    {
      flipped: isFlipped(),
      turn: game.phase === "over" && !state.drill ? null : onBoard().turn,
      timed: game.playing,
    },
  );
  storeView();
  const unsaved = say("This game is not in the library: {0}", `${game.unsaved}`);
  fill(byId("unsaved"), game.unsaved && unsaved);
  document.body.classList.add("ready");
  if (isPressing) return;
  const marks = review?.result?.moves.map(({ mark }) => mark).join();
  drawTabs();
  drawDrill();
  drawComment();
  drawIfChanged(drawPlay, game);
  drawIfChanged(drawHeading, game);
  drawIfChanged(drawExplorer, explorer, game.node);
  drawIfChanged(drawAnalysis, game, analysis, book);
  drawIfChanged(drawEndgame, game, endgame);
  drawIfChanged(drawReview, game, review, followed);
  drawIfChanged(drawTree, tree, marks, isFolded() && game.node);
  drawIfChanged(markCurrentMove, tree, marks, game.node, `${game.edits}`);
  drawEditor(pieceStyle());
}

/** Back and forward walk a better line while one is shown. @param {number} plies */
function step(plies) {
  if (!view.followed) return send(plies < 0 ? "back" : "forward");
  view.followed = Math.min(view.followed + plies, shownVerdict()?.better.length ?? 0);
  redraw();
}

function setUpControls() {
  byId("rooms").onclick = () => location.assign("/rooms");
  byId("first").onclick = () => send("first");
  byId("back").onclick = () => step(-1);
  byId("forward").onclick = () => step(1);
  byId("last").onclick = () => send("last");
  byId("flip").onclick = () => {
    view.flipped = !view.flipped;
    redraw();
  };
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (
      isUndo &&
      !document.activeElement?.closest("input, textarea, dialog") &&
      currentTab() === "analyse"
    ) {
      send(event.shiftKey ? "redo_edit" : "undo_edit");
    }
  });
  byId("panel").addEventListener("pointerdown", ({ button }) => (isPressing = button === 0));
  for (const name of ["pointerup", "pointercancel"]) {
    addEventListener(name, () =>
      setTimeout(() => {
        isPressing = false;
        draw();
      }),
    );
  }
}

recallView();
setUpSettings();
setUpButtons();
setUpControls();
setUpPanels();
setUpAnalysis();
setUpTree();
setUpDrill();
setUpEditor();
setUpDialogs();
setUpFiles();
setUpLibrary();
setUpComment();
followAddress();
document.addEventListener("visibilitychange", draw);
addEventListener("redraw", draw);
connect(greet, receive);
