// The real site, as the target `site` wrote it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browserTest } from "./browser.js";
import { faults } from "./faults.js";
import { deadLinks, orphans, pagesOf } from "./links.js";
import { published } from "./sites.js";

test("no link is dead", () => assert.deepEqual(deadLinks(published()), []));

test("no page is an orphan", () => assert.deepEqual(orphans(published()), []));

test("every page says that this is an independent work", () => {
  const isSilent = (/** @type {string} */ path) => !readFileSync(join(published(), path), "utf8").includes("not the Khronos text");
  assert.deepEqual(pagesOf(published()).filter(isSilent), []);
});

browserTest("search finds the API, which leads to a clause and back", published, async ({ page, open }) => {
  await open("index.html");
  await page.locator(".search input").fill("sycl::handler::require");
  await page.keyboard.press("Enter");
  await page.locator(".member:target").getByRole("link", { name: "require-empty-accessor" }).click();
  await page.getByRole("link", { name: "sycl::handler::require", exact: true }).click();
  assert.match(await page.locator(".member:target pre").first().innerText(), /require\(/);
});

browserTest("the main pages fit and are accessible", published, async (visit) => {
  const paths = ["index.html", "doc/spec-memory-usm.html", "api/index.html", "api/sycl-queue.html", "report/upstream.html"];
  assert.deepEqual(await faults(visit, paths), []);
});

browserTest("a line never ends inside a short option", published, async ({ page, open }) => {
  await open("doc/docs-checking.html");
  const option = page.locator("p > code", { hasText: /^--check$/ }).first();
  const lines = await option.evaluate((code) => {
    code.closest("p")?.style.setProperty("width", "3em");
    return code.getClientRects().length;
  });
  assert.equal(lines, 1);
});
