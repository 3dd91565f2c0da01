// Puzzles, a review's mistakes, and the review on paper.

import { expect } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chuhe, GIFT, test } from "./fixtures.js";

const PUZZLES = `[Puzzle "mate in 2"]\n[FEN "4k4/9/9/9/9/9/9/R8/1R7/3K5 w"]\na2a8 e9f9 b1b9 *
[Puzzle "mate in 1"]\n[FEN "3k5/9/9/9/9/9/9/9/r8/1r2K4 w"]\n*
[Puzzle "mate in 1"]\n[FEN "1r2k4/9/9/9/9/9/9/9/r8/3K5 b"]\nb9b0 *`;

test("a file of puzzles is solved one by one, with the answers hidden", async ({
  page,
  player,
}) => {
  await player.openFile(PUZZLES);
  await expect(page.locator("#task")).toHaveText("Red to move and mate in 2");
  await expect(page.locator("#moves")).toBeHidden();
  await player.play("a2a8");
  await expect(page.locator("#feedback")).toHaveText("Right. Go on.");
  await player.play("b1b9");
  await expect(page.locator("#tally")).toHaveText("1 of 3 · 1 solved at the first try");
  await player.click("#next-problem");
  await expect(page.locator("#task")).toHaveText("Black to move and mate in 1");
  await page.reload();
  await expect(page.locator("#tally")).toHaveText("3 of 3 · 1 solved at the first try");
  await player.play("a1a2");
  await expect(page.locator("#feedback")).toHaveText("Not R1-1. Try again.");
  await player.click("#reveal");
  await expect(page.locator("#tried")).toHaveText("R2+9");
  await expect(page.locator("#tally")).toHaveText("3 of 3 · 1 solved at the first try");
  await player.click("#stop-solving");
  await expect(player.moves).toHaveCount(1);
});

test("a review's mistake is tried again, and the game stays as it was", async ({
  page,
  player,
}) => {
  await player.paste(GIFT);
  await player.click("#tab-review");
  await player.click("#retry");
  while (await page.locator("#next-problem").isEnabled()) await player.click("#next-problem");
  await expect(page.locator("#task")).toHaveText("Red played R6+8. Find a better move");
  await player.play("d1d9");
  await expect(page.locator("#feedback")).toContainText("Try again");
  await player.click("#reveal");
  await player.click("#stop-solving");
  await expect(player.moves).toHaveCount(6);
});

test("on paper a review has a diagram of each blunder", async ({ page, folder }) => {
  writeFileSync(join(folder, "a.pgn"), `${GIFT} *`);
  chuhe(["review", join(folder, "a.pgn"), "--depth", "6", "-o", join(folder, "a.html")]);
  await page.goto(`file://${join(folder, "a.html")}`);
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.locator("main")).toBeHidden();
  await expect(page.locator("figure").last()).toContainText("3. R6+8Blunderloses material");
});
