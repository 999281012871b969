// What a reader does, on the site of the project in fixture/.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { address, faults, launch, screens, setting } from "./browser.js";
import { deadLinks, pagesOf } from "./links.js";

const scratch = mkdtempSync(join(tmpdir(), "site-"));
const site = join(scratch, "any prefix");
const config = fileURLToPath(new URL("fixture/clausetrace.toml", import.meta.url));
const written = spawnSync(setting("CLAUSETRACE"), ["site", "--config", config, "--out", site], { encoding: "utf8" });
assert.equal(written.status, 1, written.stderr);
const browser = await launch();

/**
 * @param {string} path
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
async function open(path, options) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(20_000);
  await page.goto(address(site, path));
  return page;
}

await test("the fixture's site", async (suite) => {
  suite.after(async () => {
    await browser.close();
    rmSync(scratch, { recursive: true });
  });

  await suite.test("without JavaScript, a clause leads to its test, the source line and back", async () => {
    const page = await open("index.html", { javaScriptEnabled: false });
    await page.getByRole("link", { name: "Operations" }).click();
    await page.locator("#push-grows summary").click();
    await page.locator("#push-grows").getByRole("link", { name: "push adds one element" }).click();
    assert.match(await page.locator(".line:target").innerText(), /TEST_CASE\("push adds one element"/);
    await page.locator(".line:target + .cites").getByRole("link", { name: "push-grows" }).click();
    assert.match(page.url(), /clause\/push-grows\.html$/);
    await page.getByRole("link", { name: "stack.cc:1" }).click();
    assert.match(await page.locator(".line:target").innerText(), /@clause\{push-grows\}/);
  });

  await suite.test("each status is a word, and a red clause shows its failed assertion", async () => {
    const page = await open("doc/operations.html");
    const statuses = await page.locator("summary .badge:first-child").allInnerTexts();
    assert.deepEqual(statuses, ["verified", "failed", "stale", "untested", "skipped", "waived"]);
    assert.match(await page.locator("#pop-order").innerText(), /id<1>[^]*<newest>[^]*with expansion: 1 == 2/);
    assert.equal(await page.locator("#peek-keeps ins").textContent(), "not");
  });

  await suite.test("search works from the keyboard alone", async () => {
    const page = await open("doc/index.html");
    await page.keyboard.press("/");
    await page.keyboard.type("LAST id<1>");
    await page.getByText("Matches: 1").waitFor();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await page.waitForURL(/clause\/pop-order\.html$/);
  });

  await suite.test("the matrix filters by words, status and target, and keeps that in its address", async () => {
    const page = await open("report/matrix.html?status=verified");
    const shown = () => page.locator("tbody tr:visible a").allInnerTexts();
    assert.deepEqual(await shown(), ["push-grows"]);
    await page.locator("[name=target]").selectOption("peer");
    assert.deepEqual(await shown(), ["push-grows", "pop-order"]);
    await page.getByLabel("Words").fill("pushed");
    await page.reload();
    assert.deepEqual(await shown(), ["pop-order"]);
  });

  await suite.test("a clause shows its basis, and a page and the matrix filter by it", async () => {
    const page = await open("doc/operations.html");
    assert.equal(await page.locator("#push-grows .basis").innerText(), "required");
    await page.getByLabel("Show").selectOption("choice");
    assert.deepEqual(await page.locator(".rule:visible .basis").allInnerTexts(), ["our choice"]);
    await page.goto(address(site, "index.html"));
    await page.getByRole("link", { name: "1 our choice" }).click();
    await page.getByText("Clauses shown: 1").waitFor();
    assert.deepEqual(await page.locator("tbody tr:visible a").allInnerTexts(), ["huge-stack"]);
  });

  await suite.test("the overviews show absent and recorded targets, disagreements and breaches", async () => {
    const page = await open("index.html");
    /** @param {string} path @param {RegExp} expected */
    async function shows(path, expected) {
      await page.goto(address(site, path));
      assert.match((await page.locator("main").textContent()) ?? "", expected);
    }
    await shows("index.html", /Not run: This machine has no such device[^]*Another stack[^]*2025-01-31[^]*0123abc/);
    await shows("report/disagreements.html", /pop-order[^]*here: failed[^]*peer \(recorded\): passed/);
    await shows("report/upstream.html", /It states no rule[^]*push-grows[^]*Threads\s*no clause/);
    await shows("report/undefined.html", /stack\(\)\.pop[^]*pop of an empty stack[^]*pushed\(0\)/);
    await shows("clause/rotate.html", /was removed[^]*rotate moves the top element/);
  });

  await suite.test("print leaves out the navigation and keeps the statuses", async () => {
    const page = await open("doc/operations.html");
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator(".top").isVisible(), false);
    assert.equal(await page.locator("#push-grows summary .badge").isVisible(), true);
  });

  await suite.test("no link is dead, and a dead one would be found", () => {
    assert.deepEqual(deadLinks(site), []);
    const damaged = join(scratch, "damaged");
    cpSync(site, damaged, { recursive: true });
    rmSync(join(damaged, "clause/rotate.html"));
    assert.deepEqual(deadLinks(damaged), ["report/contents.html: ../clause/rotate.html"]);
  });

  const paths = pagesOf(site).filter((path) => !/^clause\/(?!pop-order|peek-keeps|rotate)|^source\/pop/.test(path));
  for (const [name, screen] of Object.entries(screens)) {
    await suite.test(`the pages fit and are accessible on ${name}`, async () => {
      assert.deepEqual(await faults(browser, screen, site, paths), []);
    });
  }
});
