// Runs a test in headless Chromium and Firefox, on a desktop and a phone, from files and a server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium, firefox } from "playwright-core";
import { address, closeServers } from "./server.js";

/**
 * How a reader sees a site.
 * @typedef {{browser: "chromium" | "firefox", width: 1280 | 390, from: "file" | "server"}} View
 */

/**
 * What a test is given. `open` goes to a path of the site, such as "clause/x.html#y".
 * @typedef {{page: import("playwright-core").Page, open: (path: string) => Promise<unknown>, view: View}} Visit
 */

/**
 * Each browser, each width and each origin once.
 * @type {View[]}
 */
export const usualViews = [
  { browser: "chromium", width: 1280, from: "file" },
  { browser: "firefox", width: 390, from: "server" },
];

/**
 * Each browser at both widths and from both origins.
 * @type {View[]}
 */
export const allViews = [
  ...usualViews,
  { browser: "chromium", width: 390, from: "server" },
  { browser: "firefox", width: 1280, from: "file" },
];

/** For what Firefox's protocol cannot emulate: print, and a browser without JavaScript. */
export const chromiumViews = allViews.filter(({ browser }) => browser === "chromium");

/** @param {string[]} names the first of which that is on the PATH is taken */
const findProgram = (...names) =>
  execFileSync("sh", ["-c", 'for name; do command -v "$name" && break; done', "sh", ...names], { encoding: "utf8" }).trim();

// Neither browser resolves a name, so nothing that it does in the background leaves the machine.
/** @type {Record<View["browser"], (keepsPages: boolean) => Promise<import("playwright-core").Browser>>} */
const launchers = {
  chromium: (keepsPages) =>
    chromium.launch({
      executablePath: findProgram(process.env.CHROMIUM ?? "chromium"),
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
      ignoreDefaultArgs: keepsPages ? ["--disable-back-forward-cache"] : [],
    }),
  // This channel drives an unpatched Firefox, over WebDriver BiDi.
  firefox: (keepsPages) =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: findProgram(process.env.FIREFOX ?? "firefox-esr", "firefox"),
      firefoxUserPrefs: {
        "app.normandy.enabled": false,
        "browser.sessionhistory.max_total_viewers": keepsPages ? 8 : 0,
        "datareporting.healthreport.uploadEnabled": false,
        "datareporting.policy.dataSubmissionEnabled": false,
        "layout.css.prefers-color-scheme.content-override": 0, // Dark, where Chromium is light.
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "network.dns.disabled": true,
        "network.trr.mode": 5,
        "toolkit.telemetry.enabled": false,
      },
    }),
};

/** @type {Record<string, Promise<import("playwright-core").Browser>>} */
const launched = {};

after(async () => {
  for (const browser of Object.values(launched)) await (await browser).close();
  closeServers();
});

/**
 * Declares a test for each view. It also fails if a script of a page throws.
 * The variable ONLY_BROWSER skips the views of the other browser. `keepsPages` turns on the
 * back-forward cache; Playwright cannot reach into a page that came back from it.
 * @param {string} title
 * @param {() => string} site gives the site's folder
 * @param {(visit: Visit) => Promise<void>} body
 * @param {{views?: View[], keepsPages?: boolean} & import("playwright-core").BrowserContextOptions} [options]
 */
export function browserTest(title, site, body, { views = usualViews, keepsPages = false, ...options } = {}) {
  for (const view of views) {
    const skip = (process.env.ONLY_BROWSER ?? view.browser) !== view.browser;
    test(`${title} (${view.browser}, ${view.width} px, ${view.from})`, { skip }, async (running) => {
      const browser = await (launched[`${view.browser} ${keepsPages}`] ??= launchers[view.browser](keepsPages));
      const page = await browser.newPage({ viewport: { width: view.width, height: 800 }, ...options });
      running.after(() => page.context().close());
      page.setDefaultTimeout(30_000);
      /** @type {string[]} */
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.message));
      await body({ page, view, open: async (path) => page.goto(await address(site(), path, view.from)) });
      assert.deepEqual(errors, []);
    });
  }
}
