// Playing cards, in SVG. A card is named by its rank and suit, as in Ts; the jokers are B and R.

import { svg } from "shared/dom.js";
import { locale, say } from "shared/language.js";

export const RANKS = [..."3456789TJQKA2BR"];

/** @type {Record<string, string>} Twenty units across, around the origin. */
const PIPS = {
  d: "M0-11Q3-5 8.5 0Q3 5 0 11Q-3 5-8.5 0Q-3-5 0-11Z",
  h: "M0 10C-3 5-10 1-10-4C-10-11-2-12 0-5C2-12 10-11 10-4C10 1 3 5 0 10Z",
  s: "M0-11C-3-6-10-2-10 2.5C-10 8-3 8.5-1 4Q-1 9-4 11H4Q1 9 1 4C3 8.5 10 8 10 2.5C10-2 3-6 0-11Z",
  c: "M-2.5-2A4.8 4.8 0 1 1 2.5-2A4.8 4.8 0 1 1 1 4Q1 9 4 11H-4Q-1 9-1 4A4.8 4.8 0 1 1-2.5-2Z",
  crown: "M-9 5-11-6-5-1 0-9 5-1 11-6 9 5ZM-9 6.5H9V9H-9Z",
};

/** @param {string} rank */
export function rankName(rank) {
  return { T: "10", B: say("Small joker (short)"), R: say("Big joker (short)") }[rank] ?? rank;
}

/** For those who cannot see it. @param {string} card */
export function cardName([rank, suit]) {
  const suits = { d: "♦", c: "♣", h: "♥", s: "♠" };
  if (!suit) return rank === "R" ? say("Big joker") : say("Small joker");
  return `${suits[/** @type {keyof typeof suits} */ (suit)]}${rankName(rank)}`;
}

/** Without a name, its back. @param {string} [card] */
export function drawCard(card) {
  const frame = { viewBox: "0 0 100 140", role: "img" };
  const sheet = svg("rect", { class: "sheet", x: 1, y: 1, width: 98, height: 138, rx: 9 });
  if (!card) {
    const back = svg("rect", { class: "back", x: 8, y: 8, width: 84, height: 124, rx: 5 });
    return svg(
      "svg",
      { ...frame, class: "playing-card", "aria-hidden": "true" },
      sheet,
      back,
      svg("path", { class: "lozenge", d: "M50 26 78 70 50 114 22 70ZM50 48 64 70 50 92 36 70Z" }),
    );
  }
  const [rank, suit] = card;
  /** @param {number} x @param {number} y @param {number} scale */
  const pip = (x, y, scale) =>
    svg("path", { d: PIPS[suit ?? "crown"], transform: `translate(${x} ${y}) scale(${scale})` });
  const word = locale.chinese ? cardName(card) : "JOKER";
  const letter = (/** @type {string} */ text, /** @type {number} */ index) =>
    svg(
      "text",
      {
        class: `joker-${word.length}`,
        x: 20,
        y: locale.chinese ? 33 + 30 * index : 27 + 22 * index,
      },
      text,
    );
  const corner = suit
    ? [
        svg(
          "text",
          { x: 20, y: 36, textLength: rank === "T" && 32, lengthAdjust: "spacingAndGlyphs" },
          rankName(rank),
        ),
        pip(20, 55, 1.15),
      ]
    : [...word].map(letter);
  const isRed = ["d", "h", "R"].includes(suit ?? rank);
  return svg(
    "svg",
    {
      ...frame,
      class: `playing-card ${isRed ? "hot" : ""}`,
      "aria-label": cardName(card),
      "data-card": card,
    },
    sheet,
    ...corner,
    pip(69, 104, 2.2),
  );
}
