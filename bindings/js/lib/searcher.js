// The worker that holds the engine. It hears nothing while it searches.

import { Uci, bench, initSync } from "../dist/chuhe.js";
import { parent } from "./platform.js";

/** @type {Uci} */
let engine;
let isMuted = false;

/** @param {string} line */
function say(line) {
  if (!isMuted) parent.postMessage(line);
}

/** @param {string} command */
function execute(command) {
  const [, depth] = /^bench(?:\s+(?:depth\s+)?([1-9]\d?))?$/.exec(command) ?? [null, null];
  if (depth === null) return engine.send(command);
  const { nodes, time } = bench(depth ? Number(depth) : undefined);
  say(`${nodes} nodes ${Math.round((1000 * nodes) / time)} nps`);
}

parent.addEventListener("message", (event) => {
  const { data } = /** @type {MessageEvent} */ (event);
  if (typeof data === "string") {
    execute(data);
    parent.postMessage(null);
  } else {
    initSync({ module: data.module });
    engine = new Uci(say, data.fairy);
    isMuted = true;
    data.settings.forEach(execute);
    isMuted = false;
  }
});
