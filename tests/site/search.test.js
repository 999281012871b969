// The search box. ranking.test.js checks what it finds.
import assert from "node:assert/strict";
import { allViews, browserTest } from "./browser.js";
import { published, specimen } from "./sites.js";

browserTest("search is a combobox that works from the keyboard alone", specimen, async ({ page, open }) => {
  await open("doc/index.html");
  const box = page.getByRole("combobox", { name: "Search the site" });
  const chosen = page.locator("[role=option][aria-selected=true]");
  assert.equal(await page.locator("script[src*=search-index]").count(), 0);

  await page.keyboard.press("/");
  await page.keyboard.type("pop");
  await chosen.waitFor();
  assert.equal(await box.inputValue(), "pop");
  assert.equal(await box.getAttribute("aria-expanded"), "true");
  await page.keyboard.press("ArrowUp");
  assert.equal(await chosen.getAttribute("id"), await page.locator("[role=option]").last().getAttribute("id"));

  await page.keyboard.press("Escape");
  assert.equal(await box.getAttribute("aria-expanded"), "false");
  assert.equal(await box.inputValue(), "pop");
  await page.keyboard.press("ArrowDown");
  await page.locator("#search-hit-0[aria-selected=true]").waitFor();
  await page.keyboard.press("ArrowDown");
  assert.equal(await box.getAttribute("aria-activedescendant"), "search-hit-1");

  const second = new URL((await chosen.getAttribute("href")) ?? "", page.url()).href;
  await page.keyboard.press("Enter");
  await page.waitForURL(second);
}, { views: allViews });

browserTest("a hit fits the screen, shows its text as text with the words marked, and can be clicked", specimen, async ({ page, open, view }) => {
  await open("index.html");
  await page.locator(".search input").fill("LAST id<1>");
  const hit = page.locator(".hit-clause");
  assert.match(await hit.innerText(), /pop-order[^]*failed[^]*such as id<1>/);
  assert.deepEqual(await hit.locator("mark").allInnerTexts(), ["last", "id", "1"]);
  const box = await hit.boundingBox();
  assert.ok(box && box.x >= 0 && box.x + box.width <= view.width);
  await hit.click();
  await page.waitForURL(/clause\/pop-order\.html$/);
});

browserTest("a pasted message and Enter lead to its clause, before the index has loaded", published, async ({ page, open }) => {
  await open("index.html");
  await page.locator(".search input").fill("app.cpp:8:3: error: a USM allocation is freed twice [clause:usm-free-invalid]");
  await page.keyboard.press("Enter");
  await page.waitForURL(/clause\/usm-free-invalid\.html$/);
});
