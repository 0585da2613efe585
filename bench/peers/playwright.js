// Runs shop.journey's steps in Playwright, two journeys at a time in one browser, and prints their answers.
import { chromium } from "playwright-core";

const [executablePath, site, count, ...args] = process.argv.slice(2);
const allowed = new URL(site).hostname;

/**
 * @param {import("playwright-core").Page} page
 * @returns {Promise<string[]>}
 */
async function shop(page) {
  await page.goto(`${site}/index.html`);
  await page.locator("#name").fill("Ada");
  await page.locator("#remember").check();
  await page.getByRole("button", { name: "Enter" }).click();
  await page.locator("#greeting").waitFor();
  const greeting = await page.locator("#greeting").innerText();
  await page.locator("#add-3").click();
  await page.locator("#add-150").click();
  await page.locator("#search").fill("Tea 19");
  await page.locator("#add-199").click();
  await page.locator("#delivery").selectOption("courier");
  const basket = await page.locator("#basket").innerText();
  const snapshot = await page.locator("body").ariaSnapshot();
  await page.locator("#checkout").click();
  return [greeting, basket, snapshot, await page.locator("#thanks").innerText()];
}

// As in jr, the sandbox is on except for root, for whom Chromium refuses it.
const browser = await chromium.launch({ executablePath, args, chromiumSandbox: process.geteuid?.() !== 0 });
/** @type {string[][]} */
const answers = [];
let waiting = Number(count);

async function work() {
  while (waiting-- > 0) {
    // A service worker's requests would go round the route.
    const context = await browser.newContext({ serviceWorkers: "block" });
    await context.route("**/*", (route) =>
      new URL(route.request().url()).hostname === allowed ? route.continue() : route.abort(),
    );
    answers.push(await shop(await context.newPage()));
    await context.close();
  }
}

try {
  await Promise.all([work(), work()]);
} finally {
  await browser.close();
}
console.log(JSON.stringify(answers));
