/// <reference lib="esnext.disposable" />

export { Board, Engine, Tables, bench, readGames, writeGames } from "../dist/chuhe.js";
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
  Probe,
  ReadOptions,
  Side,
  TableVerdict,
} from "../dist/chuhe.js";
