// Chinese checkers in a room.

import { byId, html } from "shared/dom.js";
import { say } from "shared/language.js";
import { handle } from "../live/hand.js";
import { redraw } from "../live/page.js";
import { chime, knock } from "../live/sound.js";
import { send } from "./link.js";
import { colourName, HOP_MS, Star } from "./star.js";
import { occupantName } from "./words.js";

/** @import { CheckersView, RoomView } from "../types" */

const MARBLES = 10;

/** @param {RoomView} room @param {CheckersView} game */
function status({ seats, turn }, { ranking, progress }) {
  /** @param {number} seat */
  const named = (seat) =>
    html("span", { class: `marked colour-${seat}` }, occupantName(seats[seat], seat));
  if (turn !== null) {
    const isAlone = seats.filter((seat) => seat.is_yours).length === 1;
    return [
      html(
        "span",
        { class: `marked colour-${turn}` },
        seats[turn].is_yours && isAlone
          ? say("Your turn")
          : say(
              "{0} to move (a player)",
              seats[turn].is_yours ? colourName(turn) : occupantName(seats[turn], turn),
            ),
      ),
    ];
  }
  const place = (/** @type {number} */ seat) =>
    html(
      "li",
      {},
      named(seat),
      html("small", { class: "quiet" }, ` ${progress[seat][1]} / ${MARBLES}`),
    );
  return [
    say("{0} wins (a player)", occupantName(seats[ranking[0]], ranking[0])),
    html("ol", { id: "ranking" }, ...ranking.map(place)),
  ];
}

/** @returns {import("./visit.js").Game<CheckersView>} */
export function checkers() {
  const star = new Star(byId("board"));
  /** @type {import("../live/hand.js").Handling["held"]} */
  const held = { selected: null, cursor: null };
  /** @type {CheckersView} */
  let latest;
  /** @type {string | null} */
  let hovered = null;
  /** @type {number[] | null} A route that has yet to be shown. */
  let unshown = null;

  /** @param {string} from @param {string | null} to */
  const move = (from, to) => {
    held.selected = null;
    if (to) send({ do: "move", move: `${from}-${to}` });
  };
  /** @param {string} point */
  const choose = (point) => {
    const [{ holes, routes }, hole] = [latest, Number(point)];
    if (routes[0]?.length && holes[hole].owner === holes[routes[0][0]].owner) held.selected = point;
    else if (held.selected) move(held.selected, point);
  };
  const hand = handle(byId("board"), star, {
    held,
    choose,
    move,
    firstCursor: () => `${latest.routes[0]?.[0] ?? 60}`,
  });
  byId("board").addEventListener("pointermove", (event) => {
    const before = hovered;
    hovered = star.pointAt(event);
    if (held.selected && hovered !== before) redraw();
  });

  return {
    note({ is_over }, game, before) {
      latest = game;
      if (game.moves === before?.moves && game.routes.length) return;
      hand.drop();
      if (!before || game.moves <= before.moves) return;
      unshown = game.last;
      for (let hop = 1; hop < (game.last?.length ?? 0); hop++)
        knock(520 + 40 * hop, 0.07, (hop * HOP_MS) / 1000);
      if (is_over) chime();
    },
    draw({ is_running }, { holes, routes, last, hint, may_hint, may_undo }) {
      const open = routes.filter(([from]) => `${from}` === held.selected);
      const preview = held.selected
        ? open.find((route) => `${route.at(-1)}` === (held.cursor ?? hovered))
        : undefined;
      star.draw(
        { ...held, holes, last, routes: open, preview: preview ?? hint },
        hand.isDragging(),
      );
      if (unshown?.length) star.hop(unshown);
      unshown = null;
      byId("board").ariaLabel = say("Board: press Enter for a cursor");
      byId("hint").hidden = !may_hint;
      byId("hint").toggleAttribute("disabled", !routes.length);
      byId("undo").toggleAttribute("disabled", !may_undo || !is_running);
    },
    status,
    seat: ({ progress }, seat) => ({
      mark: `colour-${seat}`,
      label: colourName(seat),
      detail: html("progress", { value: progress[seat][0] }),
    }),
  };
}
