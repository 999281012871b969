// What a reader does, on the specimen.
import assert from "node:assert/strict";
import { browserTest, chromiumViews } from "./browser.js";
import { faults } from "./faults.js";
import { pagesOf } from "./links.js";
import { specimen } from "./sites.js";

browserTest("each status is a word, and a red clause shows its failed assertion", specimen, async ({ page, open }) => {
  await open("doc/operations.html");
  const statuses = await page.locator("summary .badge:first-child").allInnerTexts();
  assert.deepEqual(statuses, ["verified", "failed", "stale", "untested", "skipped", "waived"]);
  assert.match(await page.locator("#pop-order").innerText(), /id<1>[^]*<newest>[^]*with expansion: 1 == 2/);
  assert.equal(await page.locator("#peek-keeps ins").textContent(), "not");
});

browserTest("a clause shows its basis, and a page and the matrix filter by it", specimen, async ({ page, open }) => {
  await open("doc/operations.html");
  assert.equal(await page.locator("#push-grows summary .basis").innerText(), "required");
  await page.getByLabel("Show").selectOption("choice");
  assert.deepEqual(await page.locator(".rule:visible summary .basis").allInnerTexts(), ["our choice"]);
  await open("index.html");
  await page.getByRole("link", { name: "1 our choice" }).click();
  await page.getByText("Clauses shown: 1").waitFor();
  assert.deepEqual(await page.locator("tbody tr:visible a").allInnerTexts(), ["huge-stack"]);
});

browserTest("the overviews show absent and recorded targets, disagreements and breaches", specimen, async ({ page, open }) => {
  await open("index.html");
  /** @param {string} path @param {RegExp} expected */
  async function shows(path, expected) {
    await open(path);
    assert.match((await page.locator("main").textContent()) ?? "", expected);
  }
  await shows("index.html", /Not run: This machine has no such device[^]*Another stack[^]*2025-01-31[^]*0123abc/);
  await shows("report/disagreements.html", /pop-order[^]*here: failed[^]*peer \(recorded\): passed/);
  await shows("report/upstream.html", /It states no rule[^]*push-grows[^]*Threads\s*no clause/);
  await shows("clause/rotate.html", /was removed[^]*rotate moves the top element/);
});

browserTest("print leaves out the navigation and keeps the statuses", specimen, async ({ page, open }) => {
  await open("doc/operations.html");
  await page.locator(".basis-filter").waitFor();
  await page.emulateMedia({ media: "print" });
  for (const control of [".top", ".basis-filter"]) assert.equal(await page.locator(control).isVisible(), false);
  assert.equal(await page.locator("#push-grows summary .badge").isVisible(), true);
}, { views: chromiumViews });

browserTest("the pages fit and are accessible", specimen, async (visit) => {
  const repeats = /^clause\/(?!pop-order|pop-empty|peek-keeps|rotate)|^source\/(?!index|stack)/;
  assert.deepEqual(await faults(visit, pagesOf(specimen()).filter((path) => !repeats.test(path))), []);
});
