// The ways from one page to another, and what a page offers beside its text.
import assert from "node:assert/strict";
import { browserTest, chromiumViews } from "./browser.js";
import { published, specimen } from "./sites.js";

const phones = chromiumViews.filter(({ width }) => width === 390);

browserTest("the home page shows a program, and leads a newcomer through the manual in order", published, async ({ page, open }) => {
  await open("index.html");
  assert.match(await page.locator(".hero pre").innerText(), /parallel_for/);
  assert.deepEqual(await page.locator(".coverage a[href*=docs-]").count(), 0);
  await page.locator(".hero .button").first().click();
  await page.waitForURL(/docs-getting-started\.html$/);
  assert.equal(await page.locator("[rel=prev]").count(), 0);
  assert.equal(await page.locator(".top [aria-current]").innerText(), "Manual");
  await page.locator("[rel=next]").click();
  await page.waitForURL(/docs-tutorial\.html$/);
});

browserTest("a part and a group open a list, with a line on each page", published, async ({ page, open }) => {
  await open("index.html");
  await page.locator(".top").getByRole("link", { name: "Extensions" }).click();
  await page.waitForURL(/part\/extensions\.html$/);
  const lines = await page.locator(".page-list li > p").allInnerTexts();
  assert.equal(new Set(lines).size, await page.locator(".page-list li").count());
  assert.equal(await page.locator("a[href*=template]").count(), 0);
  await page.locator("main").getByRole("link", { name: "Experimental extensions" }).click();
  await page.waitForURL(/part\/experimental-extensions\.html$/);
  assert.ok((await page.locator(".page-list a").allInnerTexts()).includes("sycl_ext_oneapi_printf"));
});

browserTest("on a phone the chapters are a closed menu at the top, which needs no JavaScript", specimen, async ({ page, open }) => {
  await open("doc/operations.html");
  const chapter = page.locator(".sidebar").getByRole("link", { name: "Stacks" });
  assert.equal(await chapter.isVisible(), false);
  assert.ok(((await page.locator("h1").boundingBox())?.y ?? Infinity) < 200);
  await page.locator(".menu summary").click();
  assert.ok(((await chapter.boundingBox())?.y ?? Infinity) < 200);
  await chapter.click();
  await page.waitForURL(/doc\/index\.html$/);
}, { views: phones, javaScriptEnabled: false });

browserTest("a heading links to itself", specimen, async ({ page, open }) => {
  await open("doc/operations.html");
  await page.locator("h2 .self-link").first().click();
  assert.match(await page.locator("h2:target").innerText(), /Pushing and popping/);
});

browserTest("a copied listing has its code, and a copied session only its commands", published, async ({ page, open }) => {
  await open("doc/docs-getting-started.html");
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void (document.body.dataset.copied = text);
  });
  /** @param {string} block */
  async function copied(block) {
    await page.locator(block).getByRole("button", { name: "Copy" }).click();
    return (await page.locator("body").getAttribute("data-copied")) ?? "";
  }
  assert.match(await copied(".listingblock:has-text('malloc_shared')"), /^#include[^]*\}$/);
  assert.equal(await copied("#getting-started-hello"), "refsycl-c++ hello.cpp -o hello\n./hello");
});
