// The npm package in a page, as `bindings/check` has installed it in CHUHE_PACKAGE.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";

import { expect, test } from "@playwright/test";

const PAGE = `<!doctype html>
<script type="importmap">{ "imports": { "chuhe": "./node_modules/chuhe/lib/index.js" } }</script>`;

// It sends no special headers, and does not know WebAssembly's media type.
const server = createServer(async ({ url }, response) => {
  if (url === "/") return response.setHeader("Content-Type", "text/html").end(PAGE);
  if (url.endsWith(".js")) response.setHeader("Content-Type", "text/javascript");
  response.end(await readFile(join(process.env.CHUHE_PACKAGE, url)).catch(() => ""));
});

test.beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
test.afterAll(() => server.close());
test.beforeEach(({ page }) => page.goto(`http://127.0.0.1:${server.address().port}/`));

test("the manual's examples run in a page", async ({ page }) => {
  await page.evaluate(() => import("/manual-page.js").then(() => {}));
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
});

test("a classic worker counts the nodes of the native build", async ({ page }) => {
  const native = `${execFileSync(process.env.CHUHE, ["bench", "--depth", "9"])}`;
  const line = await page.evaluate(() => {
    const worker = new Worker("node_modules/chuhe/lib/worker.js");
    worker.postMessage("bench 9");
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    });
  });
  expect(line.split(" ")[0]).toBe(/(\d+) nodes/.exec(native)[1]);
});
