// Going back, reloading, and links to what is folded away.
import assert from "node:assert/strict";
import { allViews, browserTest, chromiumViews } from "./browser.js";
import { published, specimen } from "./sites.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

/**
 * Where an element is on the screen, and which panels are open, once the page has come to rest.
 * @param {Locator} element
 */
const placeOf = (element) =>
  element.evaluate(async (found) => {
    for (let frame = 0; frame < 15; frame += 1) await new Promise(requestAnimationFrame);
    const open = [...document.querySelectorAll("main details")].flatMap((panel, index) => (panel.hasAttribute("open") ? [index] : []));
    return { top: found.getBoundingClientRect().top, open };
  });

/**
 * @param {Locator} element
 * @param {{top: number, open: number[]}} expected
 */
async function assertPlace(element, expected) {
  const { top, open } = await placeOf(element);
  assert.deepEqual(open, expected.open);
  assert.ok(Math.abs(top - expected.top) <= 2, `it was at ${expected.top} px, and is at ${top} px`);
}

/**
 * Follows a link, goes back, and reloads. Each time the link must be where it was.
 * @param {Page} page
 * @param {Locator} link
 */
async function leaveAndReturn(page, link) {
  await link.evaluate((found) => found.scrollIntoView({ block: "center" }));
  const before = await placeOf(link);
  const address = page.url();
  await link.click();
  await page.waitForURL((url) => url.href !== address);
  await page.goBack();
  await assertPlace(link, before);
  await page.reload();
  await assertPlace(link, before);
}

browserTest("Back from a test or from code returns to the open clause", published, async ({ page, open }) => {
  await open("doc/spec-memory-usm.html#usm-kinds");
  await page.locator(".rule summary").first().click();
  await page.locator("#usm-free summary").click();
  await leaveAndReturn(page, page.locator("#usm-free .test a").first());
  await leaveAndReturn(page, page.locator("#usm-free dd.code a").first());
}, { views: allViews });

browserTest("Back from a clause returns to the open list of an API page", published, async ({ page, open }) => {
  await open("api/sycl-queue.html");
  await page.locator(".mentions summary").click();
  await leaveAndReturn(page, page.locator(".mentions a").last());
});

browserTest("Back to a page that the browser has kept leaves it as it was", specimen, async ({ page, open }) => {
  await open("doc/operations.html");
  await page.locator("#pop-empty summary").click();
  const link = page.getByRole("link", { name: "the whole corrected program" });
  await link.scrollIntoViewIfNeeded();
  // Once it is back, the page tells in an address how far the link has moved.
  await link.evaluate((found) => {
    const before = found.getBoundingClientRect().top;
    addEventListener("pageshow", async () => {
      for (let frame = 0; frame < 15; frame += 1) await new Promise(requestAnimationFrame);
      location.assign(`../index.html?moved=${Math.round(found.getBoundingClientRect().top - before)}`);
    });
  });
  await link.click();
  await page.waitForURL(/source\//);
  const told = page.waitForRequest(/moved=/);
  await page.evaluate(() => history.back());
  assert.match((await told).url(), /moved=0$/);
}, { views: allViews.filter(({ from }) => from === "server"), keepsPages: true });

browserTest("a panel that the reader closed stays closed, but only in that visit", specimen, async ({ page, open }) => {
  await open("doc/operations.html");
  await page.locator("#pop-order summary").click();
  await page.locator("#pop-empty summary").click();
  await leaveAndReturn(page, page.getByRole("link", { name: "the whole corrected program" }));
  await open("index.html");
  await open("doc/operations.html");
  assert.equal(await page.locator("main .rule:has(details[open])").getAttribute("id"), "pop-order");
});

browserTest("Back keeps the panels of any page", published, async ({ page, open }) => {
  await open("report/disagreements.html");
  const link = page.locator('main details a[href*="../source/"]').last();
  await link.evaluate((found) => {
    for (let panel = found.closest("details"); panel; panel = panel.parentElement?.closest("details") ?? null) panel.open = true;
  });
  await leaveAndReturn(page, link);
});

browserTest("a link shows a clause that the filter hides", specimen, async ({ page, open }) => {
  await open("doc/operations.html?basis=choice");
  assert.equal(await page.locator("#push-grows").isVisible(), false);
  await page.evaluate(() => (location.hash = "push-grows"));
  await page.locator("#push-grows").waitFor();
});

browserTest("without JavaScript, a panel opens and its link marks the test", specimen, async ({ page, open }) => {
  await open("doc/operations.html");
  await page.locator("#push-grows summary").click();
  await page.locator("#push-grows").getByRole("link", { name: "push adds one element" }).click();
  assert.match(await page.locator(".range:target + .line").innerText(), /TEST_CASE\("push adds one element"/);
  await page.locator(".range:target + .line + .cites").getByRole("link", { name: "push-grows" }).click();
  await page.getByRole("link", { name: "push", exact: true }).click();
  assert.match(await page.locator(".range:target + .line").innerText(), /@clause\{push-grows\}/);
}, { views: chromiumViews, javaScriptEnabled: false });
