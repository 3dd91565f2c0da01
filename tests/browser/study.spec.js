import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { GIFT, Player, START, chuhe, serve, test } from "./fixtures.js";

const HOSTILE = "<img src=x onerror=alert(1)></script>";

/** Node only decodes GBK, so each character is found among the decoded byte pairs. */
function gbk(text) {
  const pairs = Array.from({ length: 0x5e * 0x5e }, (_, n) => [0xa1 + n / 0x5e, 0xa1 + (n % 0x5e)]);
  const decoder = new TextDecoder("gbk");
  const bytes = new Map(pairs.map((pair) => [decoder.decode(Uint8Array.from(pair)), pair]));
  return Buffer.from([...text].flatMap((letter) => bytes.get(letter) ?? letter.charCodeAt(0)));
}

test("a GBK file opens, survives a bad one, and downloads", async ({ page, player }) => {
  const buffer = gbk('[Red "张三"]\r\n1. 炮二平五 {当头炮} 马８进７\r\n2. 马二进三 车９平８\r\n');
  await page.locator("#file").setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer });
  await expect(player.moves).toHaveText(["C2=5", "H8+7", "H2+3", "R9=8"]);
  await expect(page.locator("#lower")).toHaveText("张三");
  await player.click("#forward");
  await expect(page.locator("#comment")).toHaveValue("当头炮");

  await player.paste("1. h2h8");
  await expect(page.locator("#open .fault")).toContainText("h2h8");
  await page.keyboard.press("Escape");
  const file = await (await player.download("xqf")).path();
  const game = JSON.parse(chuhe(["convert", file, "--to", "json"]));
  expect([game.tags.Red, game.moves]).toEqual(["张三", ["h2e2", "h9g7", "h0g2", "i9h9"]]);
});

test("a dropped collection offers its games, and their words stay text", async ({
  page,
  player,
}) => {
  await player.paste("1. c3c4");
  const text = `[Red "a"]\n*\n[Red "${HOSTILE}"]\n[Black "b"]\n{${HOSTILE}} 1. b0c2 *\n`;
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "games.pgn"));
    return transfer;
  }, text);
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await player.click("#listed .game >> nth=1");
  await expect(page.locator("#lower")).toHaveText(HOSTILE);
  await expect(page.locator("#comment")).toHaveValue(HOSTILE);
  await expect(page.locator("img")).toHaveCount(0);
  await expect(page.locator("#heading")).toContainText(HOSTILE);
  await expect(await player.games()).toHaveText([/^a/, /^<img/]);
  await expect(page.locator("img")).toHaveCount(0);
});

test("the editor says what is illegal, and analysis finds the mate", async ({ page, player }) => {
  const problem = page.locator("#problem");
  await player.click("#edit");
  await player.click("#edit-clear");
  await player.drag("d9", "e9");
  await expect(problem).toHaveText("the generals face each other");
  await expect(page.locator("#edit-analyse")).toBeDisabled();
  await player.drag("e9", null);
  await expect(problem).toHaveText("Black has no general");
  await player.click("[title='Black general']");
  await player.touch("d9");
  await player.click("[title='Red chariot']");
  await player.touch("a8");
  await player.touch("b0");
  await player.click("#edit-analyse");
  await expect(player.board).toHaveAttribute("data-fen", /^3k5\/R8\/9\/9\/9\/9\/9\/9\/9\/1R2K4 w/);
  await expect(page.locator(".score").first()).toHaveText("+M1");
  await expect(player.board.locator(".arrow")).toHaveCount(3);
  await expect(page.locator("#score-bar")).toHaveCSS("--red-share", "100%");
  await page.locator(".engine-line .move").first().dispatchEvent("click");
  await expect(page.locator("#depth")).toContainText("Red wins");
});

test("variations are added, commented, promoted and deleted", async ({ page, player }) => {
  await player.paste("1. h2e2 h9g7");
  await player.click("#engine");
  await player.play("c3c4 g6g5");
  await expect(page.locator("#moves .variation .move")).toHaveText(["1. P7+1", "P7+1"]);
  await page.locator("#comment").pressSequentially("Both push");
  await player.click("#promote");
  await expect(page.locator("#moves .variation .move")).toHaveText(["1. C2=5", "H8+7"]);
  await player.click("#moves .variation .move >> nth=1");
  await player.click("#delete");
  const pgn = readFileSync(await (await player.download("pgn")).path(), "utf8");
  expect(pgn.replace(/\s+/g, " ")).toContain("1. P7+1 (1. C2.5) 1... P7+1 {Both push}");
});

test("a large tree is folded but for the variation shown", async ({ page, player }) => {
  const shuffle = "b0c2 b9c7 c2b0 c7b9 ".repeat(130);
  await player.paste(`1. h2e2 (1. c3c4 g6g5 (1... c6c5 c4c5) ${shuffle}) h9g7`);
  await expect(player.moves).toHaveText(["C2=5", "1. P7+1", "H8+7"]);
  await player.click("#moves .variation .move");
  await expect(player.moves).toHaveCount(2 + 3 + 520);
  await expect(page.locator("#moves .current")).toHaveText("1. P7+1");
});

test("book moves are listed and played", async ({ page }, info) => {
  const book = info.outputPath("book.obk");
  chuhe(["book", "build", "-", "-o", book], '[Result "1-0"]\n1. g3g4 c6c5 1-0\n'.repeat(5));
  const server = await serve("--port", "0", "--book", book);
  try {
    const player = await new Player(page).open(server.url);
    await player.click("#tab-analyse");
    await player.click("#engine");
    await expect(page.locator("#book")).toContainText("5 won");
    await player.click("#book .move");
    await expect(player.moves).toHaveText([/^P[37]\+1$/]);
  } finally {
    await server.stop();
  }
});

/** Clicks the graph at the fifth of six plies, then steps into the better line. */
async function inspectBlunder(page) {
  const { width } = await page.locator(".graph").boundingBox();
  await page.locator(".graph").click({ position: { x: (width * 5) / 6, y: 10 } });
  await expect(page.locator("#verdict")).toContainText("3. R6+8Blunder");
  await expect(page.locator("#moves .current")).toHaveText("R6+8??");
  await expect(page.locator("[data-point=d9]")).toHaveAttribute("data-piece", "R");
  await expect(page.locator(".board .arrow")).toHaveCount(1);
  await page.locator("#verdict .move").first().click();
  await expect(page.locator("[data-point=d9]")).toHaveAttribute("data-piece", "a");
}

test("one click reviews the game", async ({ page, player }, info) => {
  await player.paste(GIFT);
  await player.click("#tab-review");
  await inspectBlunder(page);
  await (await player.download("review_page")).saveAs(info.outputPath("review.html"));
  expect(readFileSync(info.outputPath("review.html"), "utf8")).toContain('"mark":"blunder"');
});

test("the review page works from a file, with no other", async ({ page }, info) => {
  const [file, requests] = [info.outputPath("review.html"), []];
  chuhe(["review", "-", "--depth", "6", "-o", file], `[Red "${HOSTILE}"]\n${GIFT} *\n[Red "b"]\n*`);
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await expect(page.locator("h1")).toHaveText(`${HOSTILE} – Black`);
  await inspectBlunder(page);
  await page.keyboard.press("End");
  await page.locator("#language").click();
  await expect(page.locator("#moves .current")).toHaveText("将５平４");
  await page.locator("select").selectOption({ index: 1 });
  await expect(page.locator("#moves .move")).toHaveCount(0);
  expect(requests).toHaveLength(1);
});

test("a small endgame table is built on request, and then lists each move", async ({
  page,
  player,
}) => {
  await player.paste("9/9/4ka3/9/9/9/9/9/9/5K2N w");
  await page.getByRole("button", { name: "Build the endgame table KNKA" }).click();
  const best = page.locator("#endgame .line").first();
  await expect(best).toContainText("win in 19");
  await expect(page.locator("#lines .score").first()).toHaveText("+M19");
  await best.locator("button").click();
  await expect(best).toContainText("loss in 18");
  await player.paste(START);
  await expect(page.locator("#endgame")).toBeHidden();
});
