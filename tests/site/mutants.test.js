// From the figures about mutants to a survivor, a kill and their code.
import assert from "node:assert/strict";
import { test } from "node:test";
import { browserTest } from "./browser.js";
import { faults } from "./faults.js";
import { deadLinks } from "./links.js";
import { mutatedSpecimen } from "./sites.js";

browserTest("the home page gives both figures, and leads to the survivors", mutatedSpecimen, async ({ page, open }) => {
  await open("index.html");
  const figures = String(await page.locator(".mutation .score").textContent());
  assert.match(figures, /Verified clauses with a killed mutant: 1 of 1/);
  assert.match(figures, /Mutants killed, of those not equivalent: 2 of 4/);
  await page.locator(".mutation a", { hasText: "2 survived" }).click();
  await page.waitForURL(/report\/mutants/);
  assert.deepEqual(await page.locator(".survivors > .rule-id").allTextContents(), ["push-grows", "pop-order"]);
});

browserTest("a panel shows survivors first, and a kill leads to its test", mutatedSpecimen, async ({ page, open }) => {
  await open("clause/push-grows.html");
  assert.deepEqual(await page.locator(".mutant .badge").allTextContents(), ["survived", "killed", "killed", "equivalent"]);
  assert.deepEqual(await page.locator(".mutant").first().locator("b").allTextContents(), ["value", "0"]);
  await page.locator(".mutant a", { hasText: "push adds one element" }).first().click();
  await page.waitForURL(/source\/stack-cc.*#L4-L6/);
});

browserTest("the pages about mutants fit the screen and are accessible", mutatedSpecimen, async (visit) => {
  assert.deepEqual(await faults(visit, ["index.html", "report/mutants.html", "clause/push-grows.html"]), []);
});

test("no link to or from a mutant is dead", () => assert.deepEqual(deadLinks(mutatedSpecimen()), []));
