// People with browsers of their own, in rooms.

import { expect } from "@playwright/test";
import { chuhe, libraryPath, Player, serve, test as withFolder } from "./fixtures.js";

class Visitor extends Player {
  async openRoom(game, seats, name = "Ann") {
    await this.page.locator(`[name=game][value=${game}]`).check();
    await this.page.locator("#new-room [name=person]").fill(name);
    if (game === "checkers")
      await this.page.locator("[name=players]").selectOption(`${seats.length}`);
    for (const [seat, who] of seats.entries())
      await this.page.locator(`[name=seat${seat}]`).selectOption(who);
    await this.page.locator("#new-room .primary").click();
    await expect(this.page.locator("#link")).not.toBeEmpty();
    return this.page.locator("#link").textContent();
  }

  async sit(name) {
    await this.page.locator("#join [name=person]").fill(name);
    await this.click("#free-seats button >> nth=0");
    await expect(this.page.locator("#seats")).toContainText(name);
  }

  async onTurn() {
    await expect(this.page).toHaveTitle(/^Your turn/);
  }

  async move(move) {
    await this.onTurn();
    await this.play(move);
    await expect(this.board.locator(".arrival")).toHaveAttribute("data-at", move.slice(2));
  }

  /** The server stays, and this browser's connection breaks. */
  async dropConnection() {
    await this.page.evaluate(() => window.sockets.at(-1).close());
    await expect(this.page.locator("#offline")).toBeVisible();
    await expect(this.page.locator("#offline")).toBeHidden();
  }
}

const test = withFolder.extend({
  /** A shared server with its host, that can be restarted, and gives each guest a profile. */
  club: async ({ browser, page }, use) => {
    let server = await serve("--listen", "127.0.0.1", "--port", "0");
    const [people, errors] = [[], []];
    const enter = async (page, url) => {
      page.on("pageerror", (error) => errors.push(error.stack));
      await page.addInitScript(() => {
        window.sockets = [];
        window.WebSocket = class extends WebSocket {
          constructor(...given) {
            super(...given);
            window.sockets.push(this);
            this.addEventListener(
              "message",
              ({ data }) => (window.latest = JSON.parse(data).room ?? window.latest),
            );
          }
        };
      });
      people.push(await new Visitor(page).open(url));
      return people.at(-1);
    };
    await use({
      host: await enter(page, server.url),
      guest: async (link, options) =>
        enter(await (await browser.newContext(options)).newPage(), link),
      async restart() {
        await server.stop();
        for (const { page } of people) await expect(page.locator("#offline")).toBeVisible();
        server = await serve("--listen", "127.0.0.1", "--port", new URL(server.url).port);
        for (const { page } of people) await expect(page.locator("#offline")).toBeHidden();
      },
    });
    for (const { page } of people.slice(1)) await page.context().close();
    await server.stop();
    expect(errors).toEqual([]);
  },
});

test("two people play xiangqi to mate, through a take-back, a drop and a restart", async ({
  club,
}) => {
  const { host: red } = club;
  const link = await red.openRoom("xiangqi", ["me", "guest"]);
  await expect(red.page.locator("#reach")).toContainText("Only this computer");
  const black = await club.guest(link);
  await black.sit("<b>Bo</b>");
  const watcher = await club.guest(link);
  await expect(red.page.locator("#upper .name")).toHaveText("<b>Bo</b>");
  await expect(red.page.locator("#hint")).toBeHidden();

  await red.move("a0a1");
  await red.click("#undo");
  await expect(black.status).toHaveText("Ann asks to take a move back");
  await black.click("#accept");
  await expect(watcher.moves).toHaveCount(0);
  await red.move("h2e2");
  await black.dropConnection();
  await black.move("a9a8");
  await black.click("#offer_draw");
  await red.click("#decline");
  await expect(black.page.locator("#remark")).toHaveText("That was declined");
  await red.move("e2e6");
  await club.restart();
  await black.move("a8a9");
  await red.page.reload();
  await red.move("b2b4");
  await black.move("a9a8");
  await red.move("b4e4");
  for (const person of [red, black, watcher]) await expect(person.status).toContainText("1-0");
  await expect
    .poll(() => chuhe(["library", "search", "--library", libraryPath()]))
    .toContain("<b>Bo</b>");

  await black.click("#again");
  await red.page.keyboard.press("n");
  await expect(black.page.locator("#lower")).toHaveAttribute("data-side", "red");
  await black.move("h2e2");
});

/** Presses the marble and the landing that bring the bottom player nearest to the top. */
async function advance({ page }) {
  const [from, to] = await page.evaluate(() => {
    const star = document.querySelector(".star");
    const hole = (number) => star.querySelector(`[data-hole="${number}"]`).getBoundingClientRect();
    const centre = (number) => [
      hole(number).x + hole(number).width / 2,
      hole(number).y + hole(number).height / 2,
    ];
    const { holes, routes } = window.latest.game;
    const way = (number) =>
      (holes[number].cell[1] + 1) ** 1.5 + Math.abs(holes[number].cell[0] - 12) ** 2 / 12;
    const gain = (route) => way(route[0]) - way(route.at(-1));
    const best = routes.reduce((one, other) => (gain(other) > gain(one) ? other : one));
    return [centre(best[0]), centre(best.at(-1))];
  });
  await page.mouse.click(...from);
  await expect(page.locator(".target")).not.toHaveCount(0);
  await page.mouse.click(...to);
  await expect(page).not.toHaveTitle(/^Your turn/);
}

test("two people play Chinese checkers to its ranking", async ({ club }) => {
  const link = await club.host.openRoom("checkers", ["me", "guest"]);
  const people = [club.host, await club.guest(link)];
  await people[1].sit("Bo");
  const ranking = people[1].page.locator("#ranking li");
  for (let move = 0; !(await ranking.count()); move++) {
    if (move === 11) await people[1].dropConnection();
    if (move === 20) await club.restart();
    const [mover, other] = [people[move % 2], people[1 - (move % 2)]];
    await mover.onTurn();
    await advance(mover);
    await expect(other.status).toContainText(/Your turn|wins/);
    expect(move).toBeLessThan(300);
  }
  await expect(ranking).toHaveCount(2);
  await expect(ranking.first()).toContainText("10 / 10");
});

test("the star has a hint, undo and keys against the computer", async ({ club }) => {
  const {
    host,
    host: { page },
  } = club;
  await host.openRoom("checkers", ["me", "easy", "easy"]);
  await host.onTurn();
  await page.keyboard.press("h");
  await expect(page.locator(".trail.preview")).toHaveCount(1);
  await page.locator("#board").focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowUp");
  await expect(page.locator(".selected")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await advance(host);
  await host.onTurn();
  await page.keyboard.press("u");
  await expect(page.locator(".trail.last")).toHaveCount(0);
  await page.locator("#rooms").click();
  await page.locator(".listing a").click();
  await host.onTurn();
});

test("three people play a deal of Dou Dizhu", async ({ club }) => {
  await club.host.page.locator("[name=game][value=doudizhu]").check();
  await club.host.page.locator("[name=turn]").selectOption("0");
  const link = await club.host.openRoom("doudizhu", ["me", "guest", "guest"]);
  const people = [club.host];
  for (const name of ["Bo", "Cy"]) {
    people.push(await club.guest(link));
    await people.at(-1).sit(name);
  }
  const watcher = await club.guest(link);
  const table = () => watcher.page.evaluate(() => window.latest);
  const mover = async () => people[(await table()).turn];
  await (await mover()).page.locator("#bid-3").click();
  await expect(watcher.page.locator("#kitty [data-card]")).toHaveCount(3);
  await expect(watcher.page.locator("[data-card]")).toHaveCount(3);

  const { page: landlord, notice } = await mover();
  const cards = landlord.locator("#hand button");
  await expect(cards).toHaveCount(20);
  await cards.first().hover({ position: { x: 5, y: 30 } });
  await landlord.mouse.down();
  await cards.last().hover({ position: { x: 5, y: 30 } });
  await landlord.mouse.up();
  await expect(landlord.locator("#hand [aria-pressed=true]")).toHaveCount(20);
  await landlord.keyboard.press("Enter");
  await expect(notice).not.toBeEmpty();

  for (let turn = 0; !(await table()).is_over; turn++) {
    if (turn === 3) await people[1].dropConnection();
    if (turn === 6) await club.restart();
    const [{ page }, { turns }] = [await mover(), (await table()).game];
    await expect(page.locator("#choices button")).not.toHaveCount(0);
    const canPlay = await page.locator("#hint").count();
    if (canPlay) await page.locator("#hint").click();
    if (canPlay) await expect(page.locator("#hint")).toContainText("1/");
    await page.locator(canPlay ? "#play-cards" : "#pass").click();
    await expect.poll(async () => (await table()).game.turns, { intervals: [20] }).toBe(turns + 1);
  }
  await expect(watcher.status).toContainText(/The landlord wins|The peasants win/);
  const scores = await watcher.page.locator("#seats .points").allTextContents();
  const points = scores.map((score) => Number(score.replace("−", "-")));
  expect([points.includes(0), points[0] + points[1] + points[2]]).toEqual([false, 0]);
  for (const person of people) await person.click("#again");
  await expect(people[2].page.locator("#hand button")).toHaveCount(17);
});

test("a guest has only the room of their link", async ({ club, browser }) => {
  const link = await club.host.openRoom("xiangqi", ["me", "guest"]);
  expect(club.host.page.url()).not.toContain("key");
  const page = await (await browser.newContext({ locale: "zh-CN" })).newPage();
  for (const [path, words] of [
    ["/", "房主"],
    ["/rooms", "房主"],
    ["/xiangqi#nothing", "没有这个房间"],
  ]) {
    await page.goto(new URL(path, link).href);
    await expect(page.locator("#offline")).toContainText(words);
    await expect(page.locator("header")).toBeHidden();
  }
  await page.context().close();
  await club.host.open(new URL("/", link).href);
  await expect(club.host.piece("e0")).toBeVisible();
});

test("behind a proxy, a room's link and its code are the proxy's", async ({ page }) => {
  const server = await serve(
    "--listen",
    "127.0.0.1:0",
    "--public-url",
    "https://games.example.org",
  );
  const link = await (
    await new Visitor(page).open(server.url)
  ).openRoom("xiangqi", ["me", "guest"]);
  expect(link).toMatch(/^https:\/\/games.example.org\/xiangqi#/);
  await expect(page.locator("#code path")).toHaveAttribute("d", /h1v1/);
  await server.stop();
});

test("every game fits a phone, in Chinese", async ({ club }) => {
  const lobby = club.host.page.url();
  for (const [game, seats, parts] of [
    ["xiangqi", ["guest", "easy"], ["svg.board", "#undo"]],
    ["checkers", ["guest", "easy"], ["svg.board", "#undo"]],
    [
      "doudizhu",
      ["guest", "easy", "easy"],
      ["#hand svg >> nth=-1", "#hand svg >> nth=0", "#kitty"],
    ],
  ]) {
    await club.host.open(lobby);
    const guest = await club.guest(await club.host.openRoom(game, seats), { locale: "zh-CN" });
    await guest.sit("小明");
    for (const [width, height] of [
      [360, 640],
      [390, 844],
      [667, 375],
    ]) {
      await guest.page.setViewportSize({ width, height });
      for (const part of parts)
        await expect(guest.page.locator(part)).toBeInViewport({ ratio: 0.99 });
      expect(await guest.page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
    const words = await guest.page.locator("header, aside, #choices, .plate").allInnerTexts();
    expect(words.join()).not.toMatch(/[a-z]{3}/);
  }
});
