// The host opens rooms here, and finds the open ones again.

import { drawPiece } from "shared/artwork.js";
import { byId, fill, html, svg } from "shared/dom.js";
import { say, sideName } from "shared/language.js";
import { confirmThen, formOf, notify, valuesOf } from "../live/page.js";
import { openSocket, retryAsHost } from "../live/socket.js";
import { drawCard } from "./cards.js";
import { textOf } from "./link.js";
import { colourName, drawMarble, drawShine } from "./star.js";
import {
  computerName,
  gameName,
  keepName,
  LEVELS,
  occupantName,
  showPartsOf,
  TOKEN,
} from "./words.js";

/** @import { Kind, Listing, Lobby, LobbyRequest, Occupant } from "../types" */

/** @type {Kind[]} */
const KINDS = ["xiangqi", "checkers", "doudizhu"];
/** Minutes each and seconds a move, and the seconds of a turn at cards. */
const CLOCKS = [
  [5, 3],
  [10, 5],
  [20, 10],
  [40, 20],
];
const TURNS = [15, 30, 60];
const REFRESH_MS = 5000;

const named = KINDS.find((kind) => location.pathname.startsWith(`/${kind}`));
/** What the form holds. A game's own address is for playing at once, so it seats computers. */
const wanted = {
  game: named ?? KINDS[0],
  seats: ["me", ...Array(5).fill(named ? "medium" : "guest")],
};
/** @type {Lobby | undefined} */
let lobby;
/** @type {WebSocket} */
let socket;

/** @param {LobbyRequest} request */
function ask(request) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

function connect() {
  socket = openSocket("/lobby");
  socket.onopen = () => ask({ do: "list" });
  socket.onmessage = ({ data }) => {
    const [before, latest] = [lobby, /** @type {Lobby} */ (JSON.parse(data))];
    if (latest.opened) return location.assign(`/${wanted.game}#${latest.opened}`);
    if (latest.problem) notify(textOf(latest.problem));
    [lobby, byId("offline").hidden, document.body.ariaBusy] = [latest, true, "false"];
    if (!before) draw();
    else if (JSON.stringify(before.rooms) !== JSON.stringify(latest.rooms)) drawRooms();
  };
  socket.onclose = () => {
    byId("offline").hidden = false;
    retryAsHost(connect);
  };
}

/** @param {Kind} kind */
function drawEmblem(kind) {
  if (kind === "doudizhu")
    return html("i", { class: "emblem" }, ...["As", "Kh", "R"].map((card) => drawCard(card)));
  const parts =
    kind === "xiangqi"
      ? [drawPiece("K", "characters")]
      : [
          drawShine(),
          ...[
            [0, -22],
            [-25, 22],
            [25, 22],
          ].map(([x, y], seat) =>
            svg("g", { transform: `translate(${x} ${y}) scale(0.62)` }, drawMarble(seat)),
          ),
        ];
  return svg("svg", { class: "emblem", viewBox: "-52 -52 104 104" }, ...parts);
}

function seatCount() {
  return { xiangqi: 2, checkers: Number(valuesOf(formOf("new-room")).players), doudizhu: 3 }[
    wanted.game
  ];
}

/** @param {string[][]} choices @param {string} chosen */
function options(choices, chosen) {
  return choices.map(([value, text]) =>
    html("option", { value, selected: value === chosen }, text),
  );
}

/** @param {string} chosen @param {number} seat */
function drawSeat(chosen, seat) {
  const label = {
    xiangqi: sideName(seat ? "black" : "red"),
    checkers: colourName(seat),
    doudizhu: say("Seat {0}", seat + 1),
  }[wanted.game];
  const choices = [
    ["me", say("Me")],
    ["guest", say("A guest")],
    ...LEVELS.map((level) => [level, computerName(level)]),
  ];
  const select = html("select", { name: `seat${seat}` }, ...options(choices, chosen));
  select.onchange = () => {
    // Only at the star can people share a screen.
    const other =
      wanted.game !== "checkers" && select.value === "me" ? wanted.seats.indexOf("me") : -1;
    if (other >= 0)
      formOf("new-room")[`seat${other}`].value = wanted.seats[other] = wanted.seats[seat];
    wanted.seats[seat] = select.value;
    warnOfLoopback();
  };
  return html("label", { class: "field" }, html("span", {}, label), select);
}

function warnOfLoopback() {
  byId("alone").hidden =
    Boolean(lobby?.is_shared) || !wanted.seats.slice(0, seatCount()).includes("guest");
}

function drawSeats() {
  for (const field of document.querySelectorAll("[data-for]"))
    field.toggleAttribute("hidden", field.getAttribute("data-for") !== wanted.game);
  if (wanted.game !== "checkers") {
    const own = wanted.seats.slice(0, seatCount()).indexOf("me");
    wanted.seats = wanted.seats.map((seat, index) =>
      seat === "me" && index !== own ? "guest" : seat,
    );
  }
  fill(byId("new-seats"), ...wanted.seats.slice(0, seatCount()).map(drawSeat));
  warnOfLoopback();
}

/** @param {Listing} room */
function drawRoom({ id, game, seats, is_over, touched }) {
  const when = new Date(touched * 1000).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const about = html(
    "span",
    {},
    html("b", {}, gameName(game)),
    html("span", {}, seats.map(occupantName).join(" · ")),
    html("small", { class: "quiet" }, is_over ? `${when} · ${say("Finished")}` : when),
  );
  const close = () =>
    confirmThen(say("Close this room?"), say("Close"), () => ask({ do: "close", id }), [
      game === "xiangqi"
        ? say("Its game goes to the library.")
        : say("Its game cannot be resumed."),
    ]);
  return html(
    "div",
    { class: "listing" },
    html("a", { href: `/${game}#${id}` }, drawEmblem(game), about),
    html("button", { onclick: close }, say("Close")),
  );
}

function drawRooms() {
  byId("open-rooms").hidden = !lobby?.rooms.length;
  fill(byId("listed"), ...(lobby?.rooms ?? []).map(drawRoom));
}

function draw() {
  if (!lobby) return;
  const form = formOf("new-room");
  showPartsOf("lobby");
  fill(byId("title"), (document.title = say("Rooms")));
  const kind = (/** @type {Kind} */ game) => {
    const onchange = () => {
      wanted.game = game;
      drawSeats();
    };
    return html(
      "label",
      {},
      html("input", {
        type: "radio",
        name: "game",
        value: game,
        checked: game === wanted.game,
        onchange,
      }),
      html("span", {}, drawEmblem(game), gameName(game)),
    );
  };
  fill(byId("kinds"), ...KINDS.map(kind));
  const clocks = CLOCKS.map(([minutes, added]) => [
    `${minutes * 60} ${added}`,
    say("{0} min + {1} s", minutes, added),
  ]);
  fill(form.clock, ...options([["0 0", say("No limit")], ...clocks], form.clock.value));
  fill(
    form.turn,
    ...options(
      [["0", say("No limit")], ...TURNS.map((seconds) => [`${seconds}`, say("{0} s", seconds)])],
      form.turn.value || `${TURNS[1]}`,
    ),
  );
  drawSeats();
  drawRooms();
}

/** @param {SubmitEvent} event */
function openRoom(event) {
  event.preventDefault();
  if (document.body.ariaBusy === "true") return;
  const { person, clock, turn } = valuesOf(formOf("new-room"));
  const [seconds, increment = 0] = { xiangqi: clock, checkers: "0", doudizhu: turn }[wanted.game]
    .split(" ")
    .map(Number);
  /** @type {(choice: string) => Occupant} */
  const occupant = (choice) => {
    if (choice === "me") return { is: "person", name: person, token: TOKEN };
    return choice === "guest" ? { is: "free" } : { is: "computer", level: choice };
  };
  document.body.ariaBusy = "true";
  ask({
    do: "open",
    game: wanted.game,
    seats: wanted.seats.slice(0, seatCount()).map(occupant),
    seconds,
    increment,
  });
}

export function showLobby() {
  const form = formOf("new-room");
  keepName(form.person);
  form.players.onchange = drawSeats;
  form.onsubmit = openRoom;
  addEventListener("redraw", draw);
  setInterval(ask, REFRESH_MS, { do: "list" });
  connect();
}
