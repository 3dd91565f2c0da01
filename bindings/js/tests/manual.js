// The manual's examples as code that checks itself: `expression; // → value` becomes a comparison.

import { readFileSync } from "node:fs";

const manual = readFileSync(
  new URL("README.md", import.meta.resolve("chuhe/package.json")),
  "utf8",
);
const blocks = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) =>
  code.replace(/^(.*); \/\/ → (.*)$/gm, "same($1, $2);"),
);
const same = `
/** @param {unknown} found @param {unknown} wanted */
function same(found, wanted) {
  const [one, other] = [found, wanted].map((it) => JSON.stringify(it));
  if (one !== other) throw new Error(one + " is not " + other);
}
export {};`;

/** All but the worker's, which needs a page. */
export const forNode = blocks.slice(0, -1).join("") + same;
export const forPage = blocks.join("") + same;
