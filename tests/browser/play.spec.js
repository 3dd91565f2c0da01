import { expect } from "@playwright/test";
import { START, test } from "./fixtures.js";

test("two people play to mate, and take it back", async ({ page, player }) => {
  await player.newGame();
  await player.touch("h0");
  await expect(player.board.locator(".target")).toHaveCount(2);
  await player.touch("f1");
  await expect(player.notice).toContainText("leg");
  await expect(player.board).toHaveAttribute("data-fen", START);

  await player.drag("b2", "e2");
  await player.play("i9i8 e2e6 i8i9 h2h5 a9a8 h5e5");
  await expect(player.status).toHaveText("1-0Red wins by checkmate");
  await expect(player.board.locator(".check")).toHaveAttribute("data-at", "e9");
  await player.click("#undo");
  await expect(player.piece("h5")).toHaveAttribute("data-piece", "C");
  await expect(player.status).toHaveText("Red to move");
  await page.keyboard.press("r");
  await expect(player.status).toContainText("checkmate");
  await expect(player.board.locator(".piece")).toHaveCount(31);
});

test("against the engine, undo returns to the player's turn", async ({ page, player }) => {
  await player.newGame({ players: "black", level: 0, start: "chariot" });
  await expect(page.locator("#lower")).toHaveAttribute("data-side", "black");
  await expect(player.board.locator("[data-piece=R]")).toHaveCount(1);
  await expect(player.status).toHaveText("Black to move");
  const fen = await player.board.getAttribute("data-fen");
  await player.play("a9a8");
  await expect(player.moves).toHaveCount(3);
  await player.click("#undo");
  await expect(player.board).toHaveAttribute("data-fen", fen);
  await player.click("#hint");
  await expect(player.board.locator(".arrow")).toHaveCount(1);
  await player.click("#resign");
  await player.click("#yes");
  await expect(player.status).toHaveText("1-0Red wins by resignation");
});

test("keys hammered during searches and slides leave the board true", async ({ page, player }) => {
  await player.newGame({ players: "engines", level: 0 });
  await expect(player.moves.nth(2)).toBeVisible();
  for (const key of "u p ArrowLeft f End p u r Home ArrowRight f End p".split(" ")) {
    await page.keyboard.press(key);
  }
  await page.keyboard.press("Home");
  await player.settled();
  await expect(player.board).toHaveAttribute("data-fen", START);
  await expect(player.board.locator(".piece")).toHaveCount(32);
  for (const [point, letter] of Object.entries({ b2: "C", h2: "C", b0: "N", h9: "n", b7: "c" })) {
    await expect(player.piece(point)).toHaveAttribute("data-piece", letter);
  }
});

test("a clock ticks, pauses, and its flag falls", async ({ page, player }) => {
  const clock = page.locator("[data-side=red] .clock");
  await player.click("#new");
  await expect(page.locator("[name=increment]")).toBeHidden();
  await page.keyboard.press("Escape");
  await player.newGame({ minutes: 90 });
  await expect(clock).toHaveText(/^1:2\d:[0-5][0-8]$/);
  await page.keyboard.press("p");
  await expect(player.status).toHaveText("Paused");
  const paused = await clock.textContent();
  await page.reload();
  await expect(clock).toHaveText(paused);
  await page.keyboard.press("p");
  await expect(clock).not.toHaveText(paused);

  await player.newGame({ minutes: 0.02 });
  await expect(player.status).toHaveText("0-1Black wins on time");
  await expect(clock).toHaveText("0:00.0");
});

test("a move that loses by repetition is warned of first", async ({ page, player }) => {
  await player.newGame({ fen: "3k5/R8/9/9/9/9/9/9/9/4K4 w" });
  await player.play("a8a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8");
  await expect(page.locator("#question")).toContainText("perpetual check");
  await expect(page.locator("#reasons li").first()).toContainText("check");
  await expect(player.moves).toHaveCount(6);
  await player.click("#yes");
  await player.play("d8d9");
  await expect(player.status).toContainText("Red loses by perpetual check");
});

test("the keyboard moves a piece, and a draw is agreed", async ({ page, player }) => {
  await player.newGame();
  await page.locator("#board").focus();
  for (const key of "Enter ArrowUp Enter ArrowUp Enter".split(" ")) await page.keyboard.press(key);
  await expect(player.moves).toHaveText(["P5+1"]);
  await expect(page.locator("#resign")).toHaveText("Black resigns");
  await expect(page.locator("#offer_draw")).toHaveText("Black offers a draw");
  await player.click("#offer_draw");
  await player.click("#accept_draw");
  await expect(player.status).toContainText("Draw by agreement");
});

test.describe("on a Chinese phone", () => {
  test.use({
    locale: "zh-CN",
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
  });

  test("taps move, and nothing is wider than the screen", async ({ page, player }) => {
    await player.newGame();
    for (const point of ["h2", "e2"]) await page.touchscreen.tap(...(await player.place(point)));
    await expect(player.moves).toHaveText(["炮二平五"]);
    await expect(player.status).toHaveText("黑方走棋");
    await player.click("#language");
    await expect(player.moves).toHaveText(["C2=5"]);
    await expect(player.status).toHaveText("Black to move");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
