// A player's own cards, which are picked by a click, a swipe or the keys.

import { fill, html, isTyping } from "shared/dom.js";
import { redraw } from "../live/page.js";
import { drawCard } from "./cards.js";

const DEAL_MS = 60;

export class Fan {
  /** @type {Set<string>} */
  picked = new Set();
  /** @type {string[]} */
  #cards = [];
  /** @type {{from: number, before: Set<string>} | null} */
  #swipe = null;
  #source = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.onpointerdown = (event) => {
      const from = this.#indexAt(event);
      if (from < 0 || event.button !== 0) return;
      this.#swipe = { from, before: this.picked };
      this.#sweepTo(from);
    };
    addEventListener("pointermove", (event) => this.#swipe && this.#sweepTo(this.#indexAt(event)));
    for (const name of ["pointerup", "pointercancel"])
      addEventListener(name, () => (this.#swipe = null));
    addEventListener("keydown", (event) => this.#steer(event));
  }

  /** @param {string[]} cards @param {boolean} isNewDeal */
  hold(cards, isNewDeal) {
    if (`${cards}` !== `${this.#cards}`) this.#swipe = null;
    this.#cards = cards;
    this.picked = new Set(isNewDeal ? [] : cards.filter((card) => this.picked.has(card)));
    if (!isNewDeal || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.draw();
    for (const [index, card] of [...this.element.children].entries()) {
      const flight = { opacity: [0, 1], transform: ["translateY(-160%)", "none"] };
      card.animate(flight, { duration: 3 * DEAL_MS, delay: index * DEAL_MS, fill: "backwards" });
    }
  }

  draw() {
    const source = `${document.documentElement.lang} ${this.#cards}`;
    const button = (/** @type {string} */ card) => html("button", { tabindex: -1 }, drawCard(card));
    if (source !== this.#source) fill(this.element, ...this.#cards.map(button));
    this.#source = source;
    for (const [index, card] of this.#cards.entries())
      this.element.children[index].ariaPressed = `${this.picked.has(card)}`;
  }

  /** @param {MouseEvent} event */
  #indexAt({ clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    return [...this.element.children].findIndex((card) => card.contains(under));
  }

  /** Cards from the swipe's first to this one all become what the first became. @param {number} to */
  #sweepTo(to) {
    if (!this.#swipe || to < 0) return;
    const { from, before } = this.#swipe;
    const isSwept = (/** @type {number} */ index) => (index - from) * (index - to) <= 0;
    const picks = !before.has(this.#cards[from]);
    this.picked = new Set(
      this.#cards.filter((card, index) => (isSwept(index) ? picks : before.has(card))),
    );
    redraw();
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    if (isTyping(event) || document.querySelector("dialog[open]")) return;
    const cards = [...this.element.querySelectorAll("button")];
    const index = cards.findIndex((card) => card === document.activeElement);
    if (event.key === "ArrowLeft") cards.at(Math.max(index, 0) - 1)?.focus();
    else if (event.key === "ArrowRight") cards[(index + 1) % cards.length]?.focus();
    else if (event.key === "Escape") this.picked.clear();
    else if (event.key !== " " || index < 0) return;
    else if (!this.picked.delete(this.#cards[index])) this.picked.add(this.#cards[index]);
    event.preventDefault();
    redraw();
  }
}
