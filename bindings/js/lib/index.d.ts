/// <reference lib="esnext.disposable" />

export { Board, Engine, bench, readGames, writeGames } from "../dist/chuhe.js";
export type {
  AnalyseOptions,
  Analysis,
  BoardOptions,
  EngineOptions,
  Format,
  Game,
  GameNode,
  Limits,
  Line,
  Notation,
  Outcome,
  PlayOptions,
  ReadOptions,
  Side,
} from "../dist/chuhe.js";
