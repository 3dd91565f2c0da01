// Xiangqi in a room.

import { Board, piecesOf } from "shared/board.js";
import { byId, fill, html } from "shared/dom.js";
import { locale, moveName, say, sideName } from "shared/language.js";
import { drawPlayers, noteClocks } from "../live/clocks.js";
import { handle } from "../live/hand.js";
import { confirmThen, redraw } from "../live/page.js";
import { pieceStyle } from "../live/settings.js";
import { soundXiangqi } from "../live/sound.js";
import { send, textOf } from "./link.js";
import { occupantName } from "./words.js";

/** @import { RoomView, XiangqiView } from "../types" */

/** @param {RoomView} room @param {XiangqiView} game */
function remark({ seats }, { offer, was_declined, result }) {
  if (!offer) return was_declined && !result && say("That was declined");
  const name = occupantName(seats[offer[0]], offer[0]);
  return offer[1] === "draw"
    ? say("{0} offers a draw", name)
    : say("{0} asks to take a move back", name);
}

/** @param {XiangqiView} game */
function drawMoves({ moves }) {
  const [list, key] = [byId("moves"), moves.map(moveName).join()];
  if (list.dataset.source === key) return;
  list.dataset.source = key;
  fill(
    list,
    ...moves.flatMap((step) => [
      step.side === "red" && html("span", { class: "number" }, step.number),
      html("span", { class: `move ${step.side}` }, moveName(step)),
    ]),
  );
  list.scrollTop = list.scrollHeight;
}

/** @param {RoomView} room @param {XiangqiView} game */
function drawPanel(room, game) {
  const { offer, legal, may_hint, may_undo, ruling } = game;
  const isAsked = room.seats.some((seat, index) => seat.is_yours && offer && offer[0] !== index);
  byId("offer").hidden = !isAsked;
  byId("hint").hidden = !may_hint;
  const enabled = {
    undo: may_undo && !offer,
    hint: legal.length > 0,
    offer_draw: !offer,
    resign: true,
  };
  for (const [id, isEnabled] of Object.entries(enabled))
    byId(id).toggleAttribute("disabled", !isEnabled || !room.is_running);
  fill(byId("remark"), !isAsked && remark(room, game));
  if (isAsked) fill(byId("status"), remark(room, game));
  fill(
    byId("ruling"),
    ...textOf(ruling)
      .split("\n")
      .map((line) => line && html("li", {}, line)),
  );
  drawMoves(game);
}

/** @returns {import("./visit.js").Game<XiangqiView>} */
export function xiangqi() {
  const board = new Board(byId("board"));
  /** @type {import("../live/hand.js").Handling["held"]} */
  const held = { selected: null, cursor: null };
  /** @type {XiangqiView} */
  let latest;
  let [isFlipped, isBlack] = [false, false];

  /** @param {string} from @param {string | null} to */
  const move = (from, to) => {
    held.selected = null;
    if (to) send({ do: "move", move: from + to });
  };
  /** @param {string} point */
  const choose = (point) => {
    const letter = piecesOf(latest.fen).get(point);
    if (letter && latest.legal.length && letter >= "a" === isBlack) held.selected = point;
    else if (held.selected) move(held.selected, point);
  };
  const hand = handle(byId("board"), board, {
    held,
    choose,
    move,
    firstCursor: () => (isBlack ? "e7" : "e2"),
  });
  byId("accept").onclick = () => send({ do: "answer", accept: true });
  byId("decline").onclick = () => send({ do: "answer", accept: false });
  byId("offer_draw").onclick = () => send({ do: "offer_draw" });
  byId("resign").onclick = () =>
    confirmThen(say("Resign this game?"), say("Resign"), () => send({ do: "resign" }));
  byId("flip").onclick = () => {
    isFlipped = !isFlipped;
    redraw();
  };

  return {
    note({ seats }, game, before) {
      [latest, isBlack] = [game, game.sides[seats.findIndex((seat) => seat.is_yours)] === "black"];
      if (game.fen !== before?.fen || !game.legal.length) hand.drop();
      if (before) soundXiangqi(before, game);
      noteClocks(game.clocks);
    },
    draw(room, game) {
      const { fen, last, check, legal, hint, sides } = game;
      const flipped = isFlipped !== isBlack;
      const targets = legal
        .filter((it) => it.slice(0, 2) === held.selected)
        .map((it) => it.slice(2));
      board.draw({
        ...held,
        fen,
        last,
        check,
        targets,
        flipped,
        arrows: hint ? [hint] : [],
        chinese: locale.chinese,
        style: pieceStyle(),
      });
      if (!hand.isDragging()) board.release();
      byId("board").ariaLabel = say("Board: press Enter for a cursor");
      const [red, black] = [sides.indexOf("red"), sides.indexOf("black")].map((seat) =>
        occupantName(room.seats[seat], seat),
      );
      drawPlayers(
        { red, black },
        { flipped, turn: room.turn === null ? null : sides[room.turn], timed: true },
      );
      drawPanel(room, game);
    },
    status: (_, { result, status }) => [
      result && html("span", { class: "result" }, result),
      textOf(status),
    ],
    seat: ({ sides }, seat) => ({ mark: sides[seat], label: sideName(sides[seat]) }),
  };
}
