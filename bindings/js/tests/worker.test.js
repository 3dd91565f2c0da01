import assert from "node:assert/strict";
import { on, once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";

import { Board } from "chuhe";

function start(context, options) {
  const worker = new Worker(new URL(import.meta.resolve("chuhe/worker")), options);
  const lines = on(worker, "message");
  context.after(() => worker.terminate());
  /** Sends the commands, and returns the lines up to the first that matches. */
  async function ask(commands, last) {
    for (const command of commands) worker.postMessage(command);
    const heard = [];
    while (!last.test(heard.at(-1) ?? "")) heard.push((await lines.next()).value[0]);
    return heard;
  }
  return { worker, ask };
}

const answers = (lines) => lines.filter((line) => line.startsWith("bestmove"));

test("a stopped search answers once, and the options and the position stay", async (context) => {
  const { ask } = start(context);
  const board = new Board();
  board.push("h2e2");
  const setUp = ["uci", "setoption name MultiPV value 2", "position startpos moves h2e2"];
  await ask([...setUp, "go infinite"], /depth 6 .*multipv 2/);
  assert.deepEqual(answers(await ask(["isready"], /^readyok/)), []);
  const stopped = await ask(["stop", "isready"], /^readyok/);
  assert.equal(answers(stopped).length, 1);
  const next = await ask(["go depth 3"], /^bestmove/);
  assert.ok(next.some((line) => line.includes("multipv 2")) && !next.includes("uciok"));
  for (const line of answers([...stopped, ...next])) {
    assert.ok(board.legalMoves().includes(line.split(" ")[1]), line);
  }
});

test("each go of a burst gets one answer", async (context) => {
  const { ask } = start(context);
  const mate = "position fen 3k5/R8/9/9/9/9/9/9/9/1R2K4 w";
  const burst = ["go infinite", "stop", mate, "go infinite", "stop", "stop", "go depth 1"];
  const lines = await ask(
    [...burst, "position startpos", "go infinite", "go nodes 9", "d"],
    /^Fen/,
  );
  assert.equal(answers(lines).length, 5);
});

test("a ponder hit starts the clock, and a count can be stopped", async (context) => {
  const { ask } = start(context);
  await ask(["position startpos", "go ponder movetime 50"], /depth 8 /);
  assert.equal(answers(await ask(["ponderhit"], /^bestmove/)).length, 1);
  await ask(["go perft 12", "stop"], /stopped/);
  assert.equal((await ask(["go perft 2"], /^Nodes/)).at(-1), "Nodes searched: 1920");
});

test("it speaks UCCI, and Fairy-Stockfish's ranks, and quits in a search", async (context) => {
  await start(context).ask(["ucci", "position startpos", "go depth 2"], /^bestmove/);
  const { worker, ask } = start(context, { workerData: "fairy" });
  const lines = await ask(["uci", "position startpos moves h3e3 h10g8", "d"], /^Fen/);
  assert.match(lines.at(-1), /1c4nc1/);
  await ask(["go infinite"], /^info depth/);
  worker.postMessage("quit");
  await once(worker, "exit");
});
