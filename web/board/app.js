// The page: it passes on what the player wants, and draws what the server says.

import { byId, isTyping } from "shared/dom.js";
import { locale, say } from "shared/language.js";
import { badgeOf } from "shared/verdicts.js";
import { drawAnalysis, drawEndgame, drawScoreBar, setUpAnalysis } from "./analysis.js";
import { setUpDialogs, warnOfForfeit } from "./dialogs.js";
import { draftFen, drawEditor, faultyPoint, noteSetup, setUpEditor } from "./editor.js";
import { download, keepPrevious, offerLibrary, setUpFiles } from "./files.js";
import { board, dropSelection, isDragging, setUpInput } from "./input.js";
import { connect, isWaiting, notify, send } from "./link.js";
import { drawPlay, drawReview, drawTabs, setUpPanels, shownVerdict } from "./panels.js";
import { drawClocks, drawPlayers, noteClocks } from "./players.js";
import { setUpSettings, settings } from "./settings.js";
import { playSound } from "./sound.js";
import { currentTab, isFlipped, memory, redraw, state, view } from "./store.js";
import { drawTree, isFolded, markCurrentMove, setUpTree } from "./tree.js";

const CLOCK_MS = 100;
/** @type {Record<string, number | undefined>} */
const RED_SHARES = { "1-0": 100, "0-1": 0, "1/2-1/2": 50 };

/** What the server was last told to prefer. */
let preferred = "";
/** Until the greeting is answered, the server's game is not yet this tab's. */
let isGreeting = true;
/** @type {string | null} The game that the greeting asked for. */
let greeting = null;
/** A button that is replaced between press and release gets no click. */
let isPressing = false;
let isKept = true;
/** @type {Map<() => void, unknown[]>} What each part was last drawn from. */
const drawnFrom = new Map();

function greet() {
  const own = state.stored ?? memory.read("sessionStorage", "game");
  const stored = own ?? memory.read("localStorage", "game");
  [preferred, isGreeting, greeting] = ["", true, stored];
  // A new tab takes up a copy of the last game, which should wait for its player.
  if (stored) send("restore", { stored, pause: !own });
  sendPreferences();
}

function sendPreferences() {
  const isLive = state.game && currentTab() === "analyse" && settings().engine === "on";
  const wxf = locale.notation ? locale.notation === "wxf" : !locale.chinese;
  const wanted = { chinese: locale.chinese, wxf, lines: isLive ? Number(settings().lines) : 0 };
  if (JSON.stringify(wanted) !== preferred) send("prefer", wanted);
  preferred = JSON.stringify(wanted);
}

/** @param {import("./store.js").Update} update */
function receive(update) {
  const { notice, warning, replaced, library, download: file, setup, ...parts } = update;
  const before = state.game;
  Object.assign(state, parts);
  if (parts.game && (parts.game.node !== before?.node || parts.game.fen !== before.fen)) {
    if (!view.draft) dropSelection();
    view.followed = 0;
  }
  if (parts.game && !isGreeting && settings().sound === "on") playSound(before, parts.game);
  if (parts.clocks) noteClocks();
  // A game that this chuhe cannot restore may suit another.
  if (notice && isGreeting && greeting) keepPrevious(greeting);
  if (parts.stored) keepGame(parts.stored);
  if (replaced && !isGreeting) {
    Object.assign(view, { flipped: false, reviewing: false, draft: null, selected: null });
    if (replaced.stored) keepPrevious(replaced.stored);
  }
  if (setup) noteSetup(setup);
  if (warning) warnOfForfeit(warning);
  if (library) offerLibrary(library);
  if (file) download(file);
  if (notice) notify(notice);
  isGreeting &&= isWaiting();
  draw();
}

/** @param {string} stored */
function keepGame(stored) {
  memory.write("localStorage", "game", stored);
  const wasKept = isKept;
  isKept = memory.write("sessionStorage", "game", stored);
  if (wasKept && !isKept) {
    notify(
      say("This browser will not keep the game over a reload", "浏览器无法保存对局，刷新后将丢失"),
    );
  }
}

function pieceStyle() {
  return settings().pieces === "pictures" ? "pictures" : "characters";
}

/** @returns {import("shared/board.js").Scene} */
function scene() {
  if (view.draft) return { fen: draftFen(), check: faultyPoint() };
  const { fen, last, check, legal, hint } = state.game;
  const verdict = shownVerdict();
  const better = view.followed ? verdict?.better[view.followed - 1] : undefined;
  if (better) return { fen: better.fen, last: better.move, check: better.check };
  const targets = legal
    .filter((move) => move.slice(0, 2) === view.selected)
    .map((move) => move.slice(2));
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
  const { game, tree, review, analysis, book, endgame } = state;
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
  if (!isDragging() && !isWaiting()) board.release();
  drawScoreBar((shownVerdict() ?? analysis?.lines[0])?.expected ?? RED_SHARES[game.result ?? ""]);
  byId("board").ariaLabel = say("Board: press Enter for a cursor", "棋盘：按 Enter 显示光标");
  drawPlayers();
  document.body.classList.add("ready");
  if (isPressing) return;
  drawTabs();
  drawIfChanged(drawPlay, game);
  drawIfChanged(drawAnalysis, game, analysis, book);
  drawIfChanged(drawEndgame, game, endgame);
  drawIfChanged(drawReview, game, review, followed);
  drawIfChanged(drawTree, tree, review?.result, isFolded() && game.node);
  drawIfChanged(markCurrentMove, tree, review?.result, game.node);
  drawEditor(pieceStyle());
}

/** Back and forward walk a better line while one is shown. @param {number} plies */
function step(plies) {
  if (!view.followed) return send(plies < 0 ? "back" : "forward");
  view.followed = Math.min(view.followed + plies, shownVerdict()?.better.length ?? 0);
  redraw();
}

function setUpControls() {
  byId("first").onclick = () => send("first");
  byId("back").onclick = () => step(-1);
  byId("forward").onclick = () => step(1);
  byId("last").onclick = () => send("last");
  byId("flip").onclick = () => {
    view.flipped = !view.flipped;
    redraw();
  };
  addEventListener("keydown", (event) => {
    if (isTyping(event) || document.querySelector("dialog[open]")) return;
    const keyed = document.querySelectorAll(`[data-key="${CSS.escape(event.key)}" i]`);
    const button = [...keyed].find((it) => !it.closest("[hidden]"));
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    button.click();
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

setUpSettings();
setUpControls();
setUpInput();
setUpPanels();
setUpAnalysis();
setUpTree();
setUpEditor();
setUpDialogs();
setUpFiles();
addEventListener("redraw", draw);
setInterval(drawClocks, CLOCK_MS);
connect(greet, receive);
