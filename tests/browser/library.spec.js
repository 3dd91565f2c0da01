// Finding games, and the page on small screens.

import { expect } from "@playwright/test";
import { readFileSync, readdirSync } from "node:fs";
import { chuhe, libraryPath, test } from "./fixtures.js";

const GAMES = `[Red "許銀川"] [Black "Hu"] [Result "1-0"] 1. h2e2 h9g7 2. h0g2 b9c7 1-0
[Red "Hu"] [Black "<b>Li</b>"] [Result "0-1"] 1. b2e2 b9c7 0-1
[Red "Li"] [Black "Hu"] [Result "1/2-1/2"] 1. c3c4 1/2-1/2`;

test.beforeEach(() => chuhe(["library", "--library", libraryPath(), "import", "-"], GAMES));

test("the explorer counts moves, filters by player and opens a game there", async ({
  page,
  player,
}) => {
  const rows = page.locator(".explored");
  await player.click("#tab-analyse");
  await expect(rows).toHaveText([/^C[28]=5250%50%$/, "P7+11100%"]);
  await rows.first().click();
  await expect(page.locator("#opening")).toContainText("Central Cannon");
  await page.locator("#explorer [name=player]").fill("许银川");
  await expect(page.locator("#explored .game")).toHaveCount(1);
  await player.click("#explored .game");
  await expect(page.locator("#heading")).toHaveText("許銀川 – Hu · 1-0");
  await expect(page.locator("#moves .current")).toHaveText("C2=5");
});

test("the list is searched, and a deletion asks and can be undone", async ({ page, player }) => {
  const games = await player.games();
  await page.locator("#library [name=player]").fill("<b>");
  await expect(games).toHaveText([/^Hu – <b>Li<\/b>/]);
  await player.click("#listed .row > :last-child");
  await player.click("#yes");
  await expect(games).toHaveCount(0);
  await player.click("#found button");
  await expect(games).toHaveCount(1);
  await player.click("#library summary");
  await page.locator("#library [name=from]").fill("May");
  await expect(page.locator("#found")).toContainText("expected a date");
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });

  test("faults of files and moves have no English", async ({ page, player }) => {
    await player.openFile("1. 炮二平五 马8进7 2. 马二进四 *");
    await expect(player.notice).toHaveText(/^未能读取：第 1 局[^a-z]+蹩马腿$/);
    await player.play("b0d1");
    await expect(player.notice).toHaveText("蹩马腿");
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  });
});

test("the catalogue has every message of the pages", async ({ page, player }) => {
  const catalogue = JSON.parse(await page.locator("#catalogue").textContent());
  const known = new Set(catalogue.split("\n").map((line) => line.split("\t")[0]));
  const web = new URL("../../web/", import.meta.url);
  const scripts = readdirSync(web, { recursive: true }).filter((name) => name.endsWith(".js"));
  const text = scripts.map((name) => readFileSync(new URL(name, web), "utf8")).join();
  const said = [...text.matchAll(/\bsay\(\s*"([^"]*)"/g)].map(([, pattern]) => pattern);
  const marked = await player.page
    .locator("[data-say], [data-say-title]")
    .evaluateAll((all) => all.map(({ dataset }) => dataset.say ?? dataset.sayTitle));
  expect([...said, ...marked].filter((pattern) => !known.has(pattern))).toEqual([]);
  expect(Math.min(said.length, marked.length)).toBeGreaterThan(50);
});

test("phones show the board, the clocks, the result, Undo and Hint", async ({ page, player }) => {
  await player.newGame({ minutes: 90, fen: "3k5/R8/9/9/9/9/9/9/9/1R2K4 w" });
  await player.play("b0b9");
  const sizes = [
    [320, 568],
    [375, 553],
    [390, 844],
    [568, 320],
    [667, 375],
    [844, 390],
  ];
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    for (const part of [
      "svg.board",
      "#upper .clock",
      "#lower .clock",
      "#status",
      "#undo",
      "#hint",
      "#language",
    ]) {
      await expect(page.locator(part), `${part} at ${width}×${height}`).toBeInViewport({
        ratio: 0.999,
      });
    }
  }
});
