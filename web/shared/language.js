// The page's language, and how it names moves.

import { byId } from "shared/dom.js";

/** @import { Names, Side } from "../types" */

export const locale = {
  chinese: navigator.language.toLowerCase().startsWith("zh"),
  /** @type {"chinese" | "wxf" | null} Without one, the language decides. */
  notation: null,
};

/** Each line's pattern, with its Chinese and any plainer English. chuhe puts the catalogue in the page. */
const CATALOGUE = new Map(
  /** @type {string} */ (JSON.parse(byId("catalogue").textContent)).split("\n").map((line) => {
    const [pattern, chinese, english = pattern] = line.split("\t");
    return [pattern, { chinese, english }];
  }),
);

/** A pattern of the catalogue in the page's language. @param {string} pattern @param {(string | number)[]} values */
export function say(pattern, ...values) {
  const text = CATALOGUE.get(pattern)?.[locale.chinese ? "chinese" : "english"] ?? pattern;
  return text.replace(/\{[+#]?(\d)\}/g, (_, number) => `${values[number]}`);
}

/** @param {Side} side */
export function sideName(side) {
  return side === "red" ? say("Red") : say("Black");
}

/** @param {Names} step */
export function moveName(step) {
  return step[locale.notation ?? (locale.chinese ? "chinese" : "wxf")];
}

/** @param {Names} step */
export function moveNumber(step) {
  return `${step.number}${step.side === "red" ? "." : "…"}`;
}

/** Translates the text of what has `data-say`, and the tooltip and label of what has `data-say-title`. */
export function translatePage() {
  document.documentElement.lang = locale.chinese ? "zh-Hans" : "en";
  for (const element of document.querySelectorAll("[data-say], [data-say-title]")) {
    if (!(element instanceof HTMLElement)) continue;
    const words = element.dataset;
    if ("say" in words)
      element.textContent = say((words.say ||= element.textContent.trim().replace(/\s+/g, " ")));
    if ("sayTitle" in words)
      element.ariaLabel = element.title = say((words.sayTitle ||= element.title));
  }
}
