// The real site, as the target `site` wrote it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { address, faults, launch, screens, setting } from "./browser.js";
import { deadLinks, pagesOf } from "./links.js";

const site = setting("SITE");

await test("the project's site", async (suite) => {
  const browser = await launch();
  suite.after(() => browser.close());

  await suite.test("no link is dead", () => assert.deepEqual(deadLinks(site), []));

  await suite.test("every page says that this is an independent work", () => {
    const silent = pagesOf(site).filter((path) => !readFileSync(join(site, path), "utf8").includes("not the Khronos text"));
    assert.deepEqual(silent, []);
  });

  await suite.test("search finds the API, which leads to a clause and back", async () => {
    const page = await browser.newPage();
    await page.goto(address(site, "index.html"));
    await page.getByRole("searchbox").fill("sycl::handler::require");
    await page.keyboard.press("Enter");
    await page.locator(".entity:target").getByRole("link", { name: "require-empty-accessor" }).click();
    await page.getByRole("link", { name: "sycl::handler::require" }).click();
    assert.match(await page.locator(".entity:target pre").first().innerText(), /require\(/);
  });

  const paths = ["index.html", "doc/spec-memory-usm.html", "api/index.html", "api/sycl-queue.html", "report/upstream.html"];
  for (const [name, screen] of Object.entries(screens)) {
    await suite.test(`its main pages fit and are accessible on ${name}`, async () => {
      assert.deepEqual(await faults(browser, screen, site, paths), []);
    });
  }
});
