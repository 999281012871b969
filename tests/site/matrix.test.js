// The matrix, the counts that lead to it, and the disagreements.
import assert from "node:assert/strict";
import { allViews, browserTest } from "./browser.js";
import { published, specimen } from "./sites.js";

/** @param {import("playwright-core").Page} page */
const shown = (page) => page.locator(".matrix tbody tr:not([hidden]) th > a:first-child").allTextContents();

browserTest("the matrix filters by words, status and target, and keeps that in its address", specimen, async ({ page, open }) => {
  await open("report/matrix.html?status=verified");
  assert.deepEqual(await shown(page), ["push-grows"]);
  await page.locator("[name=target]").selectOption("peer");
  assert.deepEqual(await shown(page), ["push-grows", "pop-order"]);
  await page.getByLabel("Words").fill("pushed");
  await open(`report/matrix.html${await page.evaluate(() => location.search)}`);
  assert.deepEqual(await shown(page), ["pop-order"]);
});

browserTest("the matrix lists what is not verified on a target, and shows that target's status", specimen, async ({ page, open, view }) => {
  await open("report/matrix.html");
  const all = await shown(page);
  await open("report/matrix.html?status=not-verified&target=peer");
  assert.deepEqual(await shown(page), all.filter((id) => id !== "push-grows" && id !== "pop-order"));

  const cell = page.locator("tr:not([hidden]) td.chosen").first();
  assert.equal(await cell.getAttribute("data-on"), "peer");
  const box = await cell.boundingBox();
  assert.ok(box && box.width > 0 && box.x + box.width <= view.width);
}, { views: allViews });

browserTest("a clause with no result is untested, whichever name a link has for that", specimen, async ({ page, open }) => {
  await open("report/matrix.html?status=not-run&target=absent");
  assert.equal(await page.locator("[name=status]").inputValue(), "untested");
  assert.ok((await shown(page)).includes("push-grows"));
  assert.equal(await page.locator(".matrix .not-run").count(), 0);
  await page.getByText("What the statuses mean").click();
  assert.match(await page.locator(".key").innerText(), /untested\s+No test of the clause ran[^]*recorded\s+The target ran the tests earlier/);
});

browserTest("a count on the home page leads to just the clauses that it counts", published, async ({ page, open }) => {
  for (const link of [".targets a:has-text('not verified')", ".targets a.our-choice", ".coverage a.failed"]) {
    await open("index.html");
    const count = parseInt(await page.locator(link).first().innerText());
    await page.locator(link).first().click();
    await page.getByText(`Clauses shown: ${count}`, { exact: true }).waitFor();
  }
});

browserTest("a difference with no verdict comes first, and unfolds to its test", specimen, async ({ page, open }) => {
  await open("report/disagreements.html");
  const difference = page.locator("#no-verdict ~ .difference").first();
  assert.equal(await difference.locator(".test").isVisible(), false);
  await difference.locator("summary").first().click();
  assert.match(await difference.innerText(), /pop-order[^]*here: failed[^]*peer \(recorded\): passed/);
});

browserTest("the disagreements show each test once, under the kinds that the summary counts", published, async ({ page, open }) => {
  await open("report/disagreements.html");
  const tests = await page.locator(".difference .test > p:first-child").allTextContents();
  assert.ok(tests.length > 0);
  assert.equal(new Set(tests).size, tests.length);
  const counted = parseInt(await page.locator(".tally .card:has(.their-fault) strong").innerText());
  assert.equal(await page.locator(".difference.their-fault > p > .rule-id").count(), counted);
});
