// The page's language, and how it names moves.

/** @import { Names, Side } from "../types" */

export const locale = {
  chinese: navigator.language.toLowerCase().startsWith("zh"),
  /** @type {"chinese" | "wxf" | null} Without one, the language decides. */
  notation: null,
};

/** @param {string} english @param {string} chinese */
export function say(english, chinese) {
  return locale.chinese ? chinese : english;
}

/** @param {Side} side */
export function sideName(side) {
  return side === "red" ? say("Red", "红方") : say("Black", "黑方");
}

/** @param {Names} step */
export function moveName(step) {
  return step[locale.notation ?? (locale.chinese ? "chinese" : "wxf")];
}

/** @param {Names} step */
export function moveNumber(step) {
  return `${step.number}${step.side === "red" ? "." : "…"}`;
}

/** Translates what carries `data-zh` (its text) or `data-zh-title` (its tooltip and label). */
export function translatePage() {
  document.documentElement.lang = say("en", "zh-Hans");
  for (const element of document.querySelectorAll("[data-zh], [data-zh-title]")) {
    if (!(element instanceof HTMLElement)) continue;
    const words = element.dataset;
    if (words.zh) element.textContent = say((words.en ??= element.textContent), words.zh);
    if (words.zhTitle) {
      element.title = say((words.enTitle ??= element.title), words.zhTitle);
      element.ariaLabel = element.title;
    }
  }
}
