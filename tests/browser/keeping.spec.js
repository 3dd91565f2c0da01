// Ordinary ways to lose work, none of which may.

import { expect } from "@playwright/test";
import { chuhe, GIFT, libraryPath, Player, serve, test } from "./fixtures.js";

const MATE = "b2e2 i9i8 e2e6 i8i9 h2h5 a9a8 h5e5";
const COLLECTION = '[Red "one"]\n1. c3c4 *\n[Red "two"]\n1. g3g4 *\n';

/** The library's games, the oldest first. */
function kept() {
  const lines = chuhe(["library", "--library", libraryPath(), "export", "--to", "json"]);
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function mainLines() {
  return kept().map(({ moves }) => moves.join(" "));
}

test("two tabs show one game, with one clock", async ({ page, context, player, server }) => {
  await player.newGame({ minutes: 90 });
  await player.play("h2e2");
  const other = await new Player(await context.newPage()).open(server.url);
  await other.play("b9c7");
  await expect(player.moves).toHaveText(["C2=5", "H2+3"]);
  await other.click("#pause");
  await expect(player.status).toHaveText("Paused");
  await expect(page.locator(".clock")).toHaveText(
    await other.page.locator(".clock").allTextContents(),
  );
  await page.close();
  expect(mainLines()).toEqual(["h2e2 b9c7"]);
});

test("New, Restart, a collection and closing the tab keep the games before", async ({
  page,
  context,
  player,
  server,
}) => {
  await player.newGame();
  await player.play("h2e2");
  await player.newGame();
  await player.newGame();
  await player.play("a3a4");
  await player.click("#restart");
  await player.click("#restart");
  await player.play("i3i4");
  await player.openFile(COLLECTION);
  await player.click("#listed .game >> nth=1");
  await page.close();
  expect(mainLines()).toEqual(["h2e2", "a3a4", "i3i4", "c3c4", "g3g4"]);
  const again = await new Player(await context.newPage()).open(server.url);
  await expect(again.moves).toHaveText(["P3+1"]);
  await (await again.games()).last().click();
  await expect(again.moves).toHaveText(["C2=5"]);
});

test("a set-up outlives a file and a reload, and is what Save offers", async ({ page, player }) => {
  const fen = "3k5/9/9/9/9/9/9/9/9/4K4 w";
  await player.paste("1. h2e2");
  await player.click("#edit");
  await player.click("#edit-clear");
  await page.reload();
  await expect(page.locator("#draft-fen")).toHaveText(fen);
  await expect(page.locator("#edit-analyse")).toBeEnabled();
  expect(await player.saved("pgn")).toContain(`[FEN "${fen}`);
  await player.openFile("1. c3c4 *");
  await expect(player.moves).toHaveText(["P7+1"]);
  await player.click("#edit");
  await expect(page.locator("#draft-fen")).toHaveText(fen);
  await player.click("#edit-analyse");
  await player.openFile("1. g3g4 *");
  await expect(player.moves).toHaveText(["P3+1"]);
  expect(kept()[2].start_fen).toContain(fen);
});

test("a collection's game keeps its comments, and the list its new name", async ({
  page,
  player,
}) => {
  await player.openFile(COLLECTION);
  await player.click("#listed .game >> nth=0");
  await page.locator("#comment").pressSequentially("A note");
  await player.click("#heading");
  await page.locator("#tags [name=Black]").fill("李四");
  await player.click("#tags .primary");
  expect((await player.download("pgn")).suggestedFilename()).toBe("one – 李四.pgn");
  await (await player.games()).nth(1).click();
  await expect(page.locator("#comment")).toHaveValue("");
  await (await player.games()).filter({ hasText: "one – 李四" }).click();
  await expect(page.locator("#comment")).toHaveValue("A note");
});

test("Play on an opened game asks, and leaves the original as it was", async ({ page, player }) => {
  await player.paste('[Result "1-0"] 1. h2e2 h9g7 2. h0g2 1-0');
  await player.click("#forward");
  await player.click("#tab-play");
  await expect(page.locator("#new-game [name=start]")).toHaveValue("continue");
  await player.click("#new-game .primary");
  await expect(player.moves).toHaveCount(2);
  expect(kept().map(({ moves, tags }) => [moves.length, tags.Result])).toEqual([
    [3, "1-0"],
    [2, undefined],
  ]);
});

test("a finished game keeps its result and all its moves, wherever one looks", async ({
  player,
}) => {
  await player.newGame();
  await player.play(MATE);
  await player.click("#tab-analyse");
  await player.click("#first");
  await player.click("#tab-play");
  await expect(player.status).toContainText("1-0");
  await player.click("#undo");
  expect(JSON.parse(await player.saved("json")).moves).toHaveLength(7);
  await player.play("a3a4");
  expect(kept().map(({ moves, tags }) => [moves[6], tags.Result])).toEqual([
    ["h5e5", "1-0"],
    ["a3a4", undefined],
  ]);
});

test("a review outlives a reload and a changed move, and its files have later notes", async ({
  page,
  player,
}) => {
  await player.paste(GIFT);
  await player.click("#tab-review");
  await page.locator(".worst").click();
  await expect(page.locator("#verdict")).toContainText("R6+8Blunder");
  await page.reload();
  await expect(page.locator(".worst")).toBeVisible();
  await player.click("#tab-analyse");
  await player.click("#moves .blunder >> nth=-1");
  await page.locator("#comment").fill("A later note");
  expect(await player.saved("review_pgn")).toContain("A later note");
  expect(await player.saved("review_page")).toContain("A later note");
  await player.click("#last");
  await player.click("#delete");
  await page.reload();
  await expect(player.moves.last()).toHaveText("R6+8??");
  await player.click("#language");
  expect(await player.saved("review_pgn")).toContain("chuhe：败着");
});

test("a reload keeps the flip and a draw offer", async ({ page, player }) => {
  await player.newGame();
  await player.play("h2e2");
  await player.click("#offer_draw");
  await player.click("#flip");
  await page.reload();
  await expect(page.locator("#lower")).toHaveAttribute("data-side", "black");
  await expect(page.locator("#remark")).toHaveText("Black offers a draw");
});

test("a double click deletes one move, and edits can be undone", async ({ page, player }) => {
  await player.paste("1. h2e2 h9g7 2. h0g2");
  await player.click("#last");
  await page.locator("#delete").dblclick({ delay: 100 });
  await page.locator("#comment").pressSequentially("Two");
  await player.click("#undo_edit");
  await expect(page.locator("#comment")).toHaveValue("");
  await expect(player.moves).toHaveCount(2);
  await player.click("#undo_edit");
  await expect(player.moves).toHaveCount(3);
  await page.keyboard.press("Control+Shift+Z");
  await expect(player.moves).toHaveCount(2);
});

test("without its server the page is inert, and keeps what is typed", async ({ page }) => {
  let server = await serve("--port", "0");
  try {
    const player = await new Player(page).open(server.url);
    await player.paste("1. h2e2 (1. c3c4) h9g7");
    await player.click("#moves .variation .move");
    await server.stop();
    await expect(page.locator("#offline")).toBeVisible();
    await expect(page.locator(".stage")).toHaveAttribute("inert");
    await page.locator("#comment").pressSequentially("Meanwhile");
    server = await serve("--port", new URL(server.url).port);
    await expect.poll(() => kept()[0].tree[2].comment).toBe("Meanwhile");
    await expect(page.locator(".stage")).not.toHaveAttribute("inert");
  } finally {
    await server.stop();
  }
});

test("a bad FEN leaves the dialog open, with what was typed", async ({ page, player }) => {
  await player.newGame({ fen: "9/9/9 w" });
  await expect(page.locator("#new-game .fault")).toContainText("10 ranks");
  await expect(page.locator("#new-game [name=fen]")).toHaveValue("9/9/9 w");
  await expect(page.locator("#new-game [value=horse]")).toHaveText("Red gives a horse");
});

test("the last release's stored game is taken in once", async ({ page, player }) => {
  const record = JSON.stringify({
    version: 1,
    start_fen: "3k5/9/9/9/9/9/9/9/R8/4K4 w",
    moves: ["a1a2"],
  });
  const seats = {
    levels: [null, null],
    random_sides: false,
    rules: "wxf",
    move_limit: 120,
    think_time: 2000,
  };
  const stored = JSON.stringify({
    version: 1,
    ...seats,
    analysis: false,
    paused: false,
    browsing: false,
    node: 1,
    record,
  });
  for (let n = 0; n < 2; n += 1) {
    await page.evaluate((stored) => {
      for (const place of [localStorage, sessionStorage]) place.setItem("chuhe.game", stored);
      sessionStorage.removeItem("chuhe.unsaved");
    }, stored);
    await page.reload();
    await expect(player.moves).toHaveText(["R9+1"]);
  }
  expect(mainLines()).toEqual(["a1a2"]);
  expect(await page.evaluate(() => localStorage.getItem("chuhe.game"))).toBeNull();
});

test("a format's losses are said before the download", async ({ page, player }) => {
  await player.paste("1. h2e2! h9g7");
  await player.click("#export");
  await player.click("[data-format=xqf]");
  await expect(page.locator("#reasons")).toContainText("XQF cannot hold marks");
  await Promise.all([page.waitForEvent("download"), player.click("#yes")]);
});
