// Passes commands to the searcher one at a time, and answers those that cannot wait for it.
//
// Without shared memory, which needs special headers, nothing can reach a running search. So it is
// stopped by ending its worker, and a new one is told the same settings.

import { compile, name, parent, startSearcher } from "./platform.js";

const HANDSHAKE = /^(uci|ucci|ucicyclone)\b/i;
const OPTION = /^setoption\b/i;
const POSITION = /^(position|fen|startpos)\b/i;
const BAN = /^banmoves\b/i;
const COUNT = /^(go\s.*)?\bperft\b|^bench\b/i;
const GO = /^go\b/i;
const QUIT = /^(quit|exit)\b/i;

class Relay {
  /** @type {string[]} */
  #waiting = [];
  /** @type {string[]} The commands that a new searcher needs, in order. */
  #settings = [];
  /** @type {{command: string, answer?: string} | null} With what to say if it is cut off now. */
  #running = null;
  #searcher;
  #module;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
    this.#searcher = this.#start();
  }

  /** @param {unknown} message */
  accept(message) {
    for (const command of `${message}`.split("\n").map((line) => line.trim())) {
      const isSearching =
        this.#running && [GO, COUNT].some((it) => it.test(this.#running?.command ?? ""));
      if (/^isready$/i.test(command) && isSearching && !this.#interruption()) {
        parent.postMessage("readyok");
      } else if (command) {
        this.#waiting.push(command);
      }
      this.#advance();
    }
  }

  #start() {
    /** @type {ReturnType<typeof startSearcher>} */
    const searcher = startSearcher(
      (line) => searcher === this.#searcher && this.#receive(line),
      (error) => {
        throw error;
      },
    );
    searcher.postMessage({
      module: this.#module,
      fairy: name === "fairy",
      settings: this.#settings,
    });
    return searcher;
  }

  /** @param {string | null} line null once the command is done */
  #receive(line) {
    if (line === null) {
      if (QUIT.test(this.#running?.command ?? "")) return this.#close();
      this.#running = null;
    } else {
      parent.postMessage(line);
      this.#noteAnswer(line);
    }
    this.#advance();
  }

  /** @param {string} line */
  #noteAnswer(line) {
    if (!this.#running) return;
    const best = /^info depth (?!.* multipv (?!1 )).* pv (\S+)(?: (\S+))?/.exec(line);
    if (best) this.#running.answer = `bestmove ${best[1]}${best[2] ? ` ponder ${best[2]}` : ""}`;
    else if (/^((no)?bestmove|Nodes searched|\d+ nodes)/.test(line)) delete this.#running.answer;
  }

  /** The waiting command that ends the one that is running, if any does. */
  #interruption() {
    const running = this.#running?.command ?? "";
    return this.#waiting.find(
      (command) =>
        /^stop\b/i.test(command) ||
        QUIT.test(command) ||
        (/^ponderhit\b/i.test(command) && /\sponder\b/i.test(running)) ||
        (GO.test(command) && /\s(ponder|infinite)\b|^go$/i.test(running)),
    );
  }

  #advance() {
    const interruption = this.#interruption();
    if (interruption && this.#running?.answer) {
      const { command, answer } = this.#running;
      if (/^ponderhit/i.test(interruption)) {
        this.#waiting.splice(this.#waiting.indexOf(interruption), 1);
        this.#waiting.unshift(command.replace(/\sponder\b/i, ""));
      } else {
        parent.postMessage(answer);
      }
      this.#searcher.terminate();
      [this.#searcher, this.#running] = [this.#start(), null];
    }
    const command = this.#running ? undefined : this.#waiting.shift();
    if (!command) return;
    this.#remember(command);
    this.#running = { command, answer: COUNT.test(command) ? "info string stopped" : undefined };
    this.#searcher.postMessage(command);
    // A count that is stopped already has no line to show first.
    if (this.#running.answer) this.#advance();
  }

  /** @param {string} command */
  #remember(command) {
    if (![HANDSHAKE, OPTION, POSITION, BAN].some((kind) => kind.test(command))) return;
    // A refused option changes nothing, so only a position outdates other commands.
    const isOutdated = (/** @type {string} */ earlier) =>
      earlier === command ||
      (POSITION.test(command) && (POSITION.test(earlier) || BAN.test(earlier)));
    this.#settings = [...this.#settings.filter((earlier) => !isOutdated(earlier)), command];
  }

  #close() {
    this.#searcher.terminate();
    parent.close();
  }
}

/** @param {unknown[]} early the commands so far; more may come until the module is compiled */
export async function start(early) {
  const relay = new Relay(await compile());
  parent.onmessage = ({ data }) => relay.accept(data);
  early.forEach((message) => relay.accept(message));
}
