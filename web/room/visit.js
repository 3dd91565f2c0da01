// One room, whatever its game.

import { byId, fill, html } from "shared/dom.js";
import { say } from "shared/language.js";
import { checkers } from "./checkers.js";
import { doudizhu } from "./doudizhu.js";
import { connect, send, textOf } from "./link.js";
import { drawInvitation, drawSeats, noteInvitation, offerSeats } from "./seats.js";
import { gameName, occupantName, showPartsOf } from "./words.js";
import { xiangqi } from "./xiangqi.js";

/** @import { RoomView } from "../types" */
/** @import { Child } from "shared/dom.js" */
/**
 * @template View
 * @typedef {object} Game
 * @property {(room: RoomView, game: View, before: View | undefined) => void} note Takes in a new state.
 * @property {(room: RoomView, game: View) => void} draw
 * @property {(room: RoomView, game: View) => Child[]} status While it runs, or once it is over.
 * @property {(game: View, seat: number) => {mark: string, label: string, detail?: Child}} seat
 */

/** @type {RoomView | undefined} */
let room;
/** @type {Game<any>} */
let game;

/** @param {RoomView} room */
function waitingFor({ seats }) {
  if (seats.some(({ name, computer }) => name === null && !computer))
    return say("Waiting for players");
  const away = seats.flatMap((seat, index) => (seat.is_present ? [] : occupantName(seat, index)));
  return say("Waiting for {0}", away.join(", "));
}

function draw() {
  if (!room) return;
  const { seats, turn, is_over, is_running, unsaved } = room;
  const [name, own] = [gameName(room.game.is), seats.find((seat) => seat.is_yours)];
  fill(byId("title"), name);
  document.title =
    is_running && turn !== null && seats[turn].is_yours ? `${say("Your turn")} · ${name}` : name;
  fill(byId("unsaved"), unsaved && textOf(unsaved));
  fill(
    byId("status"),
    ...(is_running || is_over
      ? game.status(room, room.game)
      : [html("span", {}, waitingFor(room))]),
  );
  byId("rooms").hidden = !room.is_host;
  document.getElementById("actions")?.toggleAttribute("hidden", !own || is_over);
  document.getElementById("again")?.toggleAttribute("hidden", !own || !is_over);
  document.getElementById("again")?.toggleAttribute("disabled", own?.wants_again);
  game.draw(room, room.game);
  const shown = room;
  drawSeats(room, (seat) => game.seat(shown.game, seat));
  drawInvitation();
}

/** @param {import("../types").RoomNews} news */
function receive(news) {
  if ("invitation" in news) return noteInvitation(news.invitation);
  if ("room" in news) {
    const before = room;
    room = news.room;
    showPartsOf(room.game.is);
    game ??= { xiangqi, checkers, doudizhu }[room.game.is]();
    game.note(room, room.game, before?.game);
    offerSeats(room, before);
    document.body.ariaBusy = "false";
  }
  draw();
}

/** @param {string} id */
export function visit(id) {
  for (const request of /** @type {const} */ (["undo", "hint", "again"]))
    byId(request).onclick = () => send({ do: request });
  addEventListener("redraw", draw);
  connect(id, receive);
}
