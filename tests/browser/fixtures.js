// A server for the tests, and the page as a player handles it.

import { expect, test as base } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
/** Red gives a chariot for an advisor with the fifth ply. */
export const GIFT = "1. a0a1 h7e7 2. a1d1 h9g7 3. d1d9 e9d9";

let dataFolder;

export function libraryPath() {
  return join(dataFolder, "library.db");
}

export function chuhe(args, input) {
  return execFileSync(process.env.CHUHE, args, { input, encoding: "utf8" });
}

/** With its data in a folder that the test's end removes. */
export async function serve(...args) {
  const env = { ...process.env, XDG_DATA_HOME: dataFolder, XDG_STATE_HOME: dataFolder };
  const words = ["serve", "--no-open", "--library", libraryPath(), ...args];
  const child = spawn(process.env.CHUHE, words, { env });
  const exited = once(child, "exit");
  const failed = exited.then(([code]) => Promise.reject(new Error(`chuhe exited with ${code}`)));
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  return { url, stop: () => child.kill() && exited };
}

export class Player {
  constructor(page) {
    this.page = page;
    this.board = page.locator("svg.board");
    this.moves = page.locator("#moves .move");
    this.status = page.locator("#status");
    this.notice = page.locator("#notice");
  }

  async open(url) {
    // For work on the scripts and styles without building again.
    if (process.env.CHUHE_ASSETS_FROM_DISK) {
      await this.page.route("**/{board,live,room,shared}/*", (route) => {
        const path = new URL(route.request().url()).pathname;
        return route.fulfill({ path: fileURLToPath(new URL(`../../web${path}`, import.meta.url)) });
      });
    }
    await this.page.goto(url);
    await this.settled();
    return this;
  }

  /** Waits until the server has answered all that was asked. */
  async settled() {
    await expect(this.page.locator("body")).toHaveAttribute("aria-busy", "false");
  }

  async click(selector) {
    await this.page.locator(selector).click();
    await this.settled();
  }

  piece(point) {
    return this.board.locator(`[data-point=${point}]`);
  }

  /** A point's place on the screen, with Red at the bottom unless `flipped`. */
  async place(point) {
    const box = await this.board.boundingBox();
    const [file, rank] = [point.charCodeAt(0) - 97, Number(point[1])];
    const flipped = (await this.page.locator("#lower").getAttribute("data-side")) === "black";
    const [column, row] = flipped ? [8 - file, rank] : [file, 9 - rank];
    const unit = box.width / 924;
    return [box.x + (62 + 100 * column) * unit, box.y + (86 + 100 * row) * unit];
  }

  async touch(point) {
    await this.page.mouse.click(...(await this.place(point)));
    await this.settled();
  }

  async play(moves) {
    for (const move of moves.split(" ")) {
      await this.touch(move.slice(0, 2));
      await this.touch(move.slice(2));
    }
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.place(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(to ? await this.place(to) : [2, 300]), { steps: 3 });
    await this.page.mouse.up();
    await this.settled();
  }

  async newGame({ players = "people", level, fen, start = fen ? "fen" : "usual", minutes } = {}) {
    const field = (name) => this.page.locator(`#new-game [name=${name}]`);
    await this.click("#new");
    await this.click(`#new-game [name=players][value=${players}]`);
    if (level !== undefined) await field("level").fill(`${level}`);
    await field("start").selectOption(start);
    if (fen) await field("fen").fill(fen);
    if (minutes) {
      await this.click("#new-game [name=clock][value=on]");
      await field("minutes").fill(`${minutes}`);
    }
    await this.click("#new-game .primary");
  }

  async paste(text) {
    await this.click("#import");
    await this.page.locator("#open textarea").fill(text);
    await this.click("#open .primary");
  }

  /** Opens the list of games. */
  async games() {
    await this.click("#games");
    return this.page.locator("#listed .game");
  }

  async openFile(text, name = "games.pgn") {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
    await this.page.locator("#file").setInputFiles(file);
  }

  async saved(format) {
    return readFileSync(await (await this.download(format)).path(), "utf8");
  }

  async download(format) {
    const download = this.page.waitForEvent("download");
    await this.click("#export");
    await this.click(`[data-format=${format}]`);
    return download;
  }
}

export const test = base.extend({
  folder: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for fixtures.
    async ({}, use) => {
      dataFolder = mkdtempSync(join(tmpdir(), "chuhe-"));
      await use(dataFolder);
      rmSync(dataFolder, { recursive: true });
    },
    { auto: true },
  ],
  // eslint-disable-next-line no-empty-pattern -- As above.
  server: async ({}, use) => {
    const server = await serve("--port", "0");
    await use(server);
    await server.stop();
  },
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (line) => /Content Security/.test(line.text()) && errors.push(line.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
  player: async ({ page, server }, use) => use(await new Player(page).open(server.url)),
});
