// Who sits where, and bringing people in.

import { byId, fill, html, svg } from "shared/dom.js";
import { say } from "shared/language.js";
import { confirmThen, dialog, fillIfChanged, formOf, notify } from "../live/page.js";
import { send } from "./link.js";
import { computerName, keepName, LEVELS, occupantName } from "./words.js";

/** @import { RoomNews, RoomView, SeatView } from "../types" */
/** @typedef {(seat: number) => ReturnType<import("./visit.js").Game<unknown>["seat"]>} Describe */

/** The blank margin that a QR code needs, in its squares. */
const QUIET_ZONE = 4;

let isShared = false;

/** @param {SeatView} seat */
function isFree({ name, computer }) {
  return name === null && !computer;
}

/** @param {Extract<RoomNews, {invitation: unknown}>["invitation"]} invitation */
export function noteInvitation({ link, code, is_shared }) {
  const squares = code.flatMap((row, y) =>
    [...row].map((cell, x) => (cell === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = code.length + 2 * QUIET_ZONE;
  isShared = is_shared;
  fill(
    byId("code"),
    is_shared &&
      svg(
        "svg",
        { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}` },
        svg("path", { d: squares.join("") }),
      ),
  );
  fill(byId("link"), link);
  // Browsers give a clipboard only to pages on this computer or behind TLS.
  byId("copy").hidden = !navigator.clipboard;
  byId("copy").onclick = () =>
    navigator.clipboard.writeText(link).then(
      () => {
        dialog("invitation").close();
        notify(say("The link is copied"));
      },
      () => notify(say("The browser refused to copy")),
    );
  byId("invite").onclick = () => dialog("invitation").showModal();
}

export function drawInvitation() {
  fill(
    byId("reach"),
    isShared
      ? say("Whoever has this link can take a free seat, or watch.")
      : say(
          "Only this computer can join. To let others in, start chuhe with: chuhe serve --listen 0.0.0.0",
        ),
  );
}

/** A newcomer is offered a seat, and the host the link to share, until no seat is free. @param {RoomView} room @param {RoomView | undefined} before */
export function offerSeats({ seats, is_host, may_sit }, before) {
  const hasFree = seats.some(isFree);
  const wasSeated = before?.seats.some((seat) => seat.is_yours) && !before.may_stand;
  if (wasSeated && !is_host && !seats.some((seat) => seat.is_yours))
    notify(say("The host has taken your seat. You are watching."));
  if (!before) keepName(formOf("join").person);
  if (!before && hasFree && (is_host || may_sit))
    dialog(is_host ? "invitation" : "join").showModal();
  if (!hasFree || !may_sit) dialog("join").close();
  if (!hasFree && before?.seats.some(isFree)) dialog("invitation").close();
}

/** The host's menu for a seat. @param {SeatView} occupant @param {number} seat */
function drawMenu(occupant, seat) {
  const choices = [
    ["", "⋯"],
    ...(isFree(occupant) ? [] : [["free", say("Free the seat")]]),
    ...LEVELS.filter((level) => level !== occupant.computer).map((level) => [
      level,
      computerName(level),
    ]),
  ];
  const menu = html(
    "select",
    { "aria-label": say("Change who sits here") },
    ...choices.map(([value, text]) => html("option", { value }, text)),
  );
  menu.onchange = () => {
    const computer = menu.value === "free" ? null : menu.value;
    const assign = () => send({ do: "assign", seat, computer });
    menu.value = "";
    if (occupant.name === null) assign();
    else
      confirmThen(
        say("Take the seat from {0}?", occupantName(occupant, seat)),
        say("Take the seat"),
        assign,
      );
  };
  return menu;
}

/** @param {RoomView} room @param {SeatView} occupant @param {number} seat */
function drawControls({ is_host, may_sit, may_stand }, occupant, seat) {
  return [
    isFree(occupant) &&
      may_sit &&
      html("button", { onclick: () => dialog("join").showModal() }, say("Sit")),
    occupant.is_yours &&
      may_stand &&
      !is_host &&
      html("button", { onclick: () => send({ do: "stand" }) }, say("Stand up")),
    is_host && drawMenu(occupant, seat),
  ];
}

/** @param {RoomView} room @param {Describe} describe */
export function drawSeats(room, describe) {
  const { seats, turn, watchers, is_host, may_sit, may_stand } = room;
  for (const [seat, occupant] of seats.entries()) {
    const { mark, label, detail } = describe(seat);
    const row =
      byId("seats").children[seat] ??
      byId("seats").appendChild(html("div", {}, html("div"), html("div", { class: "controls" })));
    const [about, controls] = /** @type {HTMLElement[]} */ ([...row.children]);
    const notes = [
      label,
      occupant.is_yours && say("you"),
      occupant.name !== null && !occupant.is_present && say("away"),
      occupant.wants_again && say("ready for another"),
    ];
    row.className = `seat ${mark} ${seat === turn ? "to-move" : ""}`;
    fill(
      about,
      html("span", { class: "name" }, occupantName(occupant, seat)),
      html("small", { class: "quiet" }, notes.filter(Boolean).join(" · ")),
      detail,
    );
    fillIfChanged(controls, [occupant, is_host, may_sit, may_stand], () =>
      drawControls(room, occupant, seat),
    );
  }
  fill(byId("watchers"), watchers > 0 && say("{0} watching", watchers));
  const free = seats.flatMap((occupant, seat) => (isFree(occupant) ? seat : []));
  const sit = (/** @type {number} */ seat) =>
    html(
      "button",
      {
        class: "primary",
        onclick: () => send({ do: "sit", seat, name: formOf("join").person.value }),
      },
      say("Sit: {0}", describe(seat).label),
    );
  fillIfChanged(byId("free-seats"), free, () => free.map(sit));
}
