// The review page.

import { Board } from "shared/board.js";
import { byId, fill, html, isTyping, revealCurrent } from "shared/dom.js";
import { locale, moveName, moveNumber, say, sideName, translatePage } from "shared/language.js";
import { badgeOf, drawOverview, drawVerdict } from "shared/verdicts.js";

/** @type {import("../types").Review[]} */
const reviews = JSON.parse(byId("data").textContent);
const board = new Board(byId("board"));
/** `followed` counts plies into the better line of move `ply`. */
const shown = { review: reviews[0], ply: 0, followed: 0, flipped: false, pictures: false };

/** @param {Partial<typeof shown>} change */
function show(change) {
  Object.assign(shown, change);
  const { review, ply, followed, flipped, pictures } = shown;
  const verdict = ply ? review.moves[ply - 1] : undefined;
  const step = followed ? verdict?.better[followed - 1] : verdict?.step;
  board.draw({
    fen: step?.fen ?? review.start_fen,
    check: (step ?? review).check,
    last: step?.move,
    arrows: verdict?.mark && !followed ? [verdict.better[0].move] : [],
    badge: followed ? null : badgeOf(verdict),
    style: pictures ? "pictures" : "characters",
    chinese: locale.chinese,
    flipped,
  });
  const follow = (/** @type {number} */ plies) => show({ followed: plies });
  fill(byId("overview"), ...drawOverview(review, ply, goTo));
  fill(
    byId("verdict"),
    ...(verdict ? drawVerdict(verdict, follow, followed) : []),
    html("p", { class: "comment" }, (verdict ?? review).comment),
  );
  drawHeading();
  drawMoves();
  translatePage();
}

/** @param {number} ply */
function goTo(ply) {
  show({ ply: Math.max(0, Math.min(ply, shown.review.moves.length)), followed: 0 });
}

/** @param {number} plies */
function stepBy(plies) {
  if (!shown.followed) return goTo(shown.ply + plies);
  const { better } = shown.review.moves[shown.ply - 1];
  show({ followed: Math.min(shown.followed + plies, better.length) });
}

/** @param {import("../types").Review} review */
function titleOf({ tags }) {
  if (!tags.Red && !tags.Black && tags.Title) return tags.Title;
  return `${tags.Red || sideName("red")} – ${tags.Black || sideName("black")}`;
}

function drawHeading() {
  document.title = `${titleOf(shown.review)} · ${say("Review")}`;
  fill(byId("title"), titleOf(shown.review));
  fill(byId("details"), detailsOf(shown.review.tags));
}

function drawMoves() {
  const cells = shown.review.moves.flatMap((verdict, index) => {
    const { step, mark } = verdict;
    const kind = `move ${step.side} ${mark ?? ""} ${index + 1 === shown.ply ? "current" : ""}`;
    const name = moveName(step) + (badgeOf(verdict)?.text ?? "");
    return [
      (step.side === "red" || index === 0) && html("span", { class: "number" }, step.number),
      html("button", { class: kind, onclick: () => goTo(index + 1) }, name),
    ];
  });
  fill(byId("moves"), ...cells);
  revealCurrent(byId("moves"));
}

/** On paper: the figures, every move, and a diagram of each mistake and blunder. @param {import("../types").Review} review */
function drawPrinted(review) {
  const ignore = () => {};
  const { moves, tags, start_fen } = review;
  const cells = moves.map((it, index) => {
    const number = it.step.side === "red" || index === 0 ? `${moveNumber(it.step)} ` : "";
    return html("span", { class: it.mark }, number + moveName(it.step) + (badgeOf(it)?.text ?? ""));
  });
  const figures = moves.map((verdict, index) => {
    if (!verdict.mark || verdict.mark === "inaccuracy") return null;
    const figure = html("figure");
    new Board(figure).draw({
      fen: moves[index - 1]?.step.fen ?? start_fen,
      last: verdict.step.move,
      arrows: [verdict.better[0].move],
      style: shown.pictures ? "pictures" : "characters",
      chinese: locale.chinese,
      flipped: shown.flipped,
    });
    figure.append(html("figcaption", {}, ...drawVerdict(verdict, ignore)));
    return figure;
  });
  return html(
    "article",
    {},
    html("h1", {}, titleOf(review)),
    html("p", { class: "quiet" }, detailsOf(tags)),
    ...drawOverview(review, -1, ignore),
    html("p", { class: "score-sheet" }, ...cells),
    html("div", { class: "figures" }, ...figures),
  );
}

/** @param {Record<string, string>} tags */
function detailsOf({ Event, Date, Result }) {
  return [Result !== "*" && Result, Event, Date].filter(Boolean).join(" · ");
}

function offerGames() {
  const options = reviews.map((it, index) => html("option", {}, `${index + 1}. ${titleOf(it)}`));
  /** @type {() => void} */
  const onchange = () => show({ review: reviews[games.selectedIndex], ply: 0, followed: 0 });
  const games = html("select", { title: "Game", "data-say-title": true, onchange }, ...options);
  byId("details").after(games);
}

/** @type {[id: string, key: string, action: () => void][]} */
const CONTROLS = [
  ["first", "Home", () => goTo(0)],
  ["back", "ArrowLeft", () => stepBy(-1)],
  ["forward", "ArrowRight", () => stepBy(1)],
  ["last", "End", () => goTo(Infinity)],
  ["flip", "f", () => show({ flipped: !shown.flipped })],
  ["pieces", "p", () => show({ pictures: !shown.pictures })],
];
for (const [id, , action] of CONTROLS) byId(id).addEventListener("click", action);
byId("language").addEventListener("click", () => {
  locale.chinese = !locale.chinese;
  show({});
});
addEventListener("keydown", (event) => {
  const control = CONTROLS.find(([, key]) => key === event.key);
  if (!control || isTyping(event)) return;
  event.preventDefault();
  control[2]();
});
byId("print").addEventListener("click", () => print());
addEventListener("beforeprint", () => fill(byId("printed"), ...reviews.map(drawPrinted)));
addEventListener("afterprint", () => fill(byId("printed")));
if (reviews.length > 1) offerGames();
show({});
