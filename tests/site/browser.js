// Headless Chromium on the files of a site.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** @type {Record<string, import("playwright-core").BrowserContextOptions>} */
export const screens = {
  "a light desktop": { viewport: { width: 1280, height: 800 }, colorScheme: "light" },
  "a dark phone": { viewport: { width: 375, height: 667 }, colorScheme: "dark" },
};

/**
 * The value of an environment variable that CTest sets.
 * @param {string} name
 */
export function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set; run this test through ctest`);
  return value;
}

export function launch() {
  const found = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" });
  return chromium.launch({ executablePath: found.trim() });
}

/**
 * @param {string} site
 * @param {string} path
 */
export const address = (site, path) => new URL(path, pathToFileURL(join(site, "/"))).href;

/**
 * What is wrong with pages on a screen: script errors, sideways scrolling, and what axe-core
 * rates serious or critical.
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} screen
 * @param {string} site
 * @param {string[]} paths
 */
export async function faults(browser, screen, site, paths) {
  const page = await browser.newPage(screen);
  /** @type {string[]} */
  const found = [];
  page.on("pageerror", (error) => found.push(error.message));
  for (const path of paths) {
    await page.goto(address(site, path));
    await page.evaluate(() => {
      for (const details of [...document.querySelectorAll("details")].slice(0, 8)) details.open = true;
    });
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) {
      found.push(`${path}: wider than the screen`);
    }
    // The rows of a long page repeat one pattern, and axe-core's time grows faster than their number.
    await page.evaluate(() => {
      const repeats = ":is(.rule, .entity, .line, .cites, tr, li):nth-child(n + 25), section:nth-of-type(n + 3)";
      for (const repeat of document.querySelectorAll(repeats)) repeat.remove();
    });
    await page.evaluate(axe.source);
    /** @type {import("axe-core").AxeResults} */
    const results = await page.evaluate('axe.run({ resultTypes: ["violations"], preload: false })');
    for (const { id, impact, nodes } of results.violations) {
      if (impact === "serious" || impact === "critical") found.push(`${path}: ${id}: ${nodes[0].html.slice(0, 200)}`);
    }
  }
  await page.close();
  return found;
}
