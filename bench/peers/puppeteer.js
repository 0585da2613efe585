// Runs shop.journey's steps once in Puppeteer on Firefox, and prints the answers.
import puppeteer from "puppeteer-core";

const [executablePath, site, deadEnd] = process.argv.slice(2);
const allowed = new URL(site).hostname;

/**
 * @param {import("puppeteer-core").Page} page
 * @returns {Promise<string[]>}
 */
async function shop(page) {
  /** @param {string} selector */
  const text = (selector) => page.$eval(selector, (element) => element.textContent ?? "");
  /** @param {string} selector */
  const follow = (selector) => Promise.all([page.waitForNavigation(), page.locator(selector).click()]);

  await page.goto(`${site}/index.html`);
  await page.locator("#name").fill("Ada");
  await page.locator("#remember").click();
  await follow('::-p-aria([name="Enter"][role="button"])');
  await page.waitForSelector("#greeting", { visible: true });
  const greeting = await text("#greeting");
  await page.locator("#add-3").click();
  await page.locator("#add-150").click();
  await page.locator("#search").fill("Tea 19");
  await page.locator("#add-199").click();
  await page.select("#delivery", "courier");
  const basket = await text("#basket");
  // Puppeteer has no accessibility snapshot on Firefox. This list is less work than one.
  const snapshot = await page.$$eval("a, button, input, select", (controls) =>
    controls.flatMap((control) => (control.checkVisibility() ? [control.textContent] : [])).join("\n"),
  );
  await follow("#checkout");
  return [greeting, basket, snapshot, await text("#thanks")];
}

// Firefox reaches loopback directly. Its own traffic to anywhere else goes to a proxy that refuses it.
const proxy = new URL(deadEnd);
const extraPrefsFirefox = {
  "network.proxy.type": 1,
  "network.proxy.http": proxy.hostname,
  "network.proxy.http_port": Number(proxy.port),
  "network.proxy.ssl": proxy.hostname,
  "network.proxy.ssl_port": Number(proxy.port),
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
};

const defaultViewport = { width: 1280, height: 720 };
const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, defaultViewport });
try {
  const page = await browser.newPage();
  await page.setRequestInterception(true);
  page.on("request", (request) => (new URL(request.url()).hostname === allowed ? request.continue() : request.abort()));
  console.log(JSON.stringify([await shop(page)]));
} finally {
  await browser.close();
}
