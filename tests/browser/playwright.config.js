import { defineConfig } from "@playwright/test";

// The waits are for a loaded machine; no test depends on being quick.
export default defineConfig({
  timeout: 600_000,
  expect: { timeout: Number(process.env.CHUHE_PATIENCE_MS ?? 120_000) },
  testIgnore: process.env.CHUHE_PACKAGE ? [] : "package.spec.js",
  workers: 1,
  reporter: "list",
  use: {
    locale: "en-GB",
    viewport: { width: 1280, height: 800 },
    actionTimeout: Number(process.env.CHUHE_PATIENCE_MS ?? 120_000),
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
