import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { Board, Engine, Tables, bench, readGames, writeGames } from "chuhe";

import { forNode, forPage } from "./manual.js";

const FAULTY = '[Red "A"]\n1. h2e2 *\n[Red "B"]\n1. h2h8 *\n[Red "C"]\n1. c3c4 *\n';

test("the manual's examples run", async () => {
  // The type checker and the browser's test take the second.
  writeFileSync("manual-node.js", forNode);
  writeFileSync("manual-page.js", forPage);
  await import(`${process.cwd()}/manual-node.js`);
});

test("bench counts the nodes of the native build", () => {
  const native = `${execFileSync(process.env.CHUHE, ["bench", "--depth", "9"])}`;
  assert.equal(bench(9).nodes, Number(/(\d+) nodes/.exec(native)[1]));
});

test("the rule set decides a repetition", () => {
  const results = ["wxf", "computer", "chinese"].map((rules) => {
    const board = new Board("3k5/9/1c7/9/9/9/9/9/1R7/5K3 w", { rules });
    for (const move of "b1d1 d9e9 d1b1 e9d9 b1d1 d9e9 d1b1 e9d9".split(" ")) board.push(move);
    return board.outcome().result;
  });
  assert.deepEqual(results, ["1/2-1/2", "1/2-1/2", "0-1"]);
});

test("a tree survives each format, and several games stay apart", () => {
  const [game] = readGames('[Red "许银川"]\n{前言} 1. h2e2 {中炮} (1. c3c4 g6g5) h9g7 *');
  for (const format of ["pgn", "xqf", "dhtmlxq", "json"]) {
    const [again] = readGames(writeGames([game], format).bytes.buffer);
    assert.deepEqual([again.tree, again.comment, again.tags.Red], [game.tree, "前言", "许银川"]);
  }
  const both = writeGames([game, { moves: ["c3c4"] }], "pgn", "wxf").bytes;
  assert.deepEqual(readGames(both)[1].moves, ["c3c4"]);
});

test("a faulty game throws, or is told to whoever asks", () => {
  assert.throws(() => readGames(FAULTY), /game 2.*h2h8/);
  const problems = [];
  const games = readGames(FAULTY, { onProblem: (message) => problems.push(message) });
  assert.deepEqual([games.map((game) => game.tags.Red), problems.length], [["A", "C"], 1]);
});

test("a seed fixes a level, and a time ends a search", () => {
  const [engine, board] = [new Engine(), new Board()];
  const moves = () => [1, 2, 3, 4, 5, 6].map((seed) => engine.play(board, { level: 2, seed }));
  assert.deepEqual(moves(), moves());
  assert.ok(new Set(moves()).size > 1);
  assert.ok(engine.analyse(board, { time: 20 }).lines[0].depth < 120);
});

test("bad input names its cause, and breaks nothing", () => {
  const [board, engine] = [new Board(), new Engine()];
  for (const [call, cause] of [
    [() => new Board("9/9 w"), /10 ranks/],
    [() => new Board(7), /FEN must be a string/],
    [() => new Board(undefined, { rule: "wxf" }), /unknown field `rule`/],
    [() => new Board(undefined, "chinese"), /expected an object/],
    [() => board.push("b0d1"), /leg/],
    [() => board.push({ from: "h2", to: "e2" }), /move must be a string/],
    [() => board.perft(), /depth must be/],
    [() => new Engine({ hash: 0 }), /hash must be/],
    [() => engine.setNet(new Uint8Array(9)), /not a chuhe net/],
    [() => engine.analyse(board.fen()), /instance of Board/],
    [() => engine.analyse(board, { depth: 1.5 }), /depth must be/],
    [() => engine.analyse(board, { depth: NaN }), /depth/],
    [() => engine.analyse(board, { movetime: 5 }), /unknown field `movetime`/],
    [() => engine.play(board, { level: 21 }), /0 to 20/],
    [() => readGames(null), /data must be/],
    [() => writeGames([{ moves: ["h2h8"] }], "pgn"), /h2h8/],
    [() => writeGames([{}, {}], "xqf"), /one game/],
  ]) {
    assert.throws(call, cause);
  }
  assert.equal(engine.analyse(board, { depth: 2 }).lines[0].depth, 2);
});

test("tables are probed and played from, and a damaged one is refused", () => {
  const files = ["KNK", "KNKA"].map((name) => readFileSync(`tables/${name}.chtb`));
  const [tables, ending] = [new Tables(files), new Board("9/9/4ka3/9/9/9/9/9/9/5K2N w")];
  const { result, plies, moves } = tables.probe(ending);
  assert.deepEqual([result, plies, moves[0].plies], ["win", 37, 37]);
  assert.equal(tables.probe(new Board()), null);
  const engine = new Engine();
  engine.setTables(tables);
  assert.equal(engine.analyse(ending, { depth: 1 }).lines[0].mate, 19);
  files[1][files[1].length - 9] ^= 1;
  assert.throws(() => new Tables(files), /file 1: the table is damaged/);
  assert.throws(() => new Tables(files[0]), /an array/);
});
