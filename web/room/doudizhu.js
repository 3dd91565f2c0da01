// Dou Dizhu in a room.

import { byId, fill, html } from "shared/dom.js";
import { say } from "shared/language.js";
import { fillIfChanged } from "../live/page.js";
import { chime, knock } from "../live/sound.js";
import { drawCard, rankName, RANKS } from "./cards.js";
import { Fan } from "./fan.js";
import { send } from "./link.js";
import { occupantName } from "./words.js";

/** @import { DoudizhuView, PlaceView, RoomRequest, RoomView } from "../types" */

/** Play goes anticlockwise from the viewer. */
const PLACES = ["own", "right", "left"];
const TICK_MS = 200;
const LOW_SECONDS = 5;

/** @param {number} points */
function signed(points) {
  return points > 0 ? `+${points}` : `${points}`.replace("-", "−");
}

/** @param {string[] | undefined[]} cards */
function spread(cards) {
  return cards.map((card) => html("span", {}, drawCard(card)));
}

/** @param {DoudizhuView} game @param {number} seat */
function role({ landlord }, seat) {
  if (landlord === null) return say("Seat {0}", seat + 1);
  return landlord === seat ? say("Landlord") : say("Peasant");
}

/** @param {DoudizhuView} game @param {PlaceView} place */
function drawTurn({ is_bidding }, { played, said }) {
  if (said === null) return spread(played);
  const passed = is_bidding ? say("No bid") : say("Pass");
  return [html("b", { class: "said" }, said ? say("Bid {0}", said) : passed)];
}

/** @param {RoomView} room @param {DoudizhuView} game @param {number} seat @param {string} id */
function drawPlace({ seats, turn }, game, seat, id) {
  const place = game.seats[seat];
  const { count, hand, score, gain } = place;
  byId(id).className =
    `plate ${seat === turn ? "to-move" : ""} ${seat === game.landlord ? "landlord" : ""}`;
  fill(
    byId(id),
    html("span", { class: "role" }, role(game, seat)),
    html("span", { class: "name" }, occupantName(seats[seat], seat)),
    html(
      "span",
      { class: "points" },
      say("Score {0}", signed(score)),
      game.outcome && html("b", {}, ` (${signed(gain)})`),
    ),
    !seats[seat].is_yours &&
      count > 0 &&
      html(
        "span",
        { class: `count-left ${count < 3 ? "low" : ""}`, title: say("Cards left") },
        drawCard(),
        html("b", {}, count),
      ),
    seats[seat].wants_again && html("span", { class: "role" }, say("ready for another")),
    seat === turn && html("span", { class: "timer" }),
  );
  // Once a deal is over, what the others still hold lies where they played.
  const isLaidDown = game.outcome && hand.length && id !== "own";
  fill(byId(`${id}-played`), ...(isLaidDown ? spread(hand) : drawTurn(game, place)));
  byId(`${id}-played`).classList.toggle("left-over", Boolean(isLaidDown));
}

/** @param {DoudizhuView} game */
function drawTop({ number, kitty, bid, multiplier, unseen }) {
  const figure = (/** @type {string} */ name, /** @type {string | number} */ value) =>
    html("span", {}, html("small", {}, name), html("b", {}, value));
  fill(
    byId("stakes"),
    figure(say("Deal"), number || "–"),
    figure(say("Bid"), bid || "–"),
    figure(say("Multiplier"), `×${multiplier}`),
  );
  fill(byId("kitty"), ...spread(kitty.length ? kitty : [undefined, undefined, undefined]));
  const counts = unseen.map((count, index) =>
    html(
      "span",
      { class: `unseen-${count}` },
      html("small", {}, rankName(RANKS[index])),
      html("b", {}, count),
    ),
  );
  fill(byId("unseen"), ...counts.reverse());
}

/** @param {RoomView} room @param {DoudizhuView} game */
function status({ seats, turn }, { outcome, is_bidding, choices }) {
  if (outcome)
    return [
      outcome[0] ? say("The landlord wins") : say("The peasants win"),
      outcome[1] && ` · ${say("Spring: the stakes double")}`,
    ];
  if (turn === null) return [say("Nobody bid, so the cards are dealt again")];
  if (choices && is_bidding) return [say("Your bid")];
  if (choices) return [choices.may_play ? say("Your turn") : say("You have nothing that beats it")];
  const name = occupantName(seats[turn], turn);
  return [is_bidding ? say("{0} to bid", name) : say("{0} to play", name)];
}

/** @returns {import("./visit.js").Game<DoudizhuView>} */
export function doudizhu() {
  const fan = new Fan(byId("hand"));
  /** @type {number | null} */
  let deadline = null;

  /** @param {string} id @param {string} key @param {string} text @param {() => RoomRequest} request @param {boolean} isPrimary */
  const button = (id, key, text, request, isPrimary = false) =>
    html(
      "button",
      { id, "data-key": key, class: isPrimary && "primary", onclick: () => send(request()) },
      text,
    );
  /** @param {RoomView} room @param {DoudizhuView} game */
  const choicesOf = ({ seats, is_over }, { choices, is_bidding }) => {
    if (is_over && seats.some((seat) => seat.is_yours && !seat.wants_again))
      return [button("again", "n", say("Next deal"), () => ({ do: "again" }), true)];
    if (!choices) return [];
    const { bids, may_pass, may_play, hint } = choices;
    const pass =
      may_pass &&
      button(
        "pass",
        "p",
        is_bidding ? say("No bid") : say("Pass"),
        () => ({ do: "pass" }),
        !is_bidding && !may_play,
      );
    if (is_bidding)
      return [
        pass,
        ...bids.map((bid) =>
          button(`bid-${bid}`, `${bid}`, say("Bid {0}", bid), () => ({ do: "bid", bid }), true),
        ),
      ];
    const plays = [
      button("hint", "h", hint ? `${say("Hint")} ${hint[1]}/${hint[2]}` : say("Hint"), () => ({
        do: "hint",
      })),
      button(
        "play-cards",
        "Enter",
        say("Play (cards)"),
        () => ({ do: "play", cards: [...fan.picked] }),
        true,
      ),
    ];
    return [pass, ...(may_play ? plays : [])];
  };
  const tick = () => {
    const seconds = deadline && Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
    const timer = document.querySelector(".timer");
    if (timer) fill(timer, seconds);
    timer?.classList.toggle("low", seconds !== null && seconds <= LOW_SECONDS);
  };
  setInterval(tick, TICK_MS);

  return {
    note({ seats }, game, before) {
      const own = game.seats[seats.findIndex((seat) => seat.is_yours)];
      fan.hold(own?.hand ?? [], Boolean(before && before.number !== game.number));
      deadline = game.time_left === null ? null : performance.now() + game.time_left;
      const hint = game.choices?.hint;
      if (hint && `${hint}` !== `${before?.choices?.hint}`) fan.picked = new Set(hint[0]);
      if (!before || before.turns === game.turns) return;
      if (before.choices) fan.picked.clear();
      if (game.outcome) chime();
      else if (game.multiplier > before.multiplier) knock(90, 0.6, 0);
      else knock(game.choices ? 660 : 380, 0.09, 0);
    },
    draw(room, game) {
      const bottom = Math.max(
        0,
        room.seats.findIndex((seat) => seat.is_yours),
      );
      PLACES.forEach((id, index) => drawPlace(room, game, (bottom + index) % PLACES.length, id));
      drawTop(game);
      fan.draw();
      // On a phone the panel is out of sight, so the table repeats what no button shows.
      const isStuck = game.choices && !game.is_bidding && !game.choices.may_play;
      const says = room.turn === null || !room.is_running || isStuck;
      const parts = [says && html("b", {}, byId("status").textContent), ...choicesOf(room, game)];
      fillIfChanged(
        byId("choices"),
        parts.map((it) => it && [it.textContent, it.className]),
        () => parts,
      );
      document.getElementById("play-cards")?.toggleAttribute("disabled", !fan.picked.size);
      tick();
    },
    status,
    seat: (game, seat) => ({
      mark: seat === game.landlord ? "landlord" : "peasant",
      label: role(game, seat),
      detail: html("b", { class: "points" }, signed(game.seats[seat].score)),
    }),
  };
}
