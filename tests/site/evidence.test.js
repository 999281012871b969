// The trails from a clause: to its code, its tests, its breach, and the meaning of its words.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { allViews, browserTest } from "./browser.js";
import { faults } from "./faults.js";
import { published, specimen } from "./sites.js";

/** @typedef {{id: string, status: string, undefined: boolean, code?: {kind: string}[]}} Clause */

/** @returns {Clause[]} */
const verifiedClauses = () =>
  JSON.parse(readFileSync(join(published(), "trace.json"), "utf8")).clauses.filter(
    (/** @type {Clause} */ { status }) => status === "verified",
  );

/**
 * The lines of a source page that lie on the mark of the link followed, and whether the first of
 * them is on the screen with nothing over it.
 * @param {import("playwright-core").Page} page
 */
async function marked(page) {
  await page.waitForURL(/source\//);
  return page.locator(".range:target").evaluate((range) => {
    const box = range.getBoundingClientRect();
    const lines = [...document.querySelectorAll(".line")].filter((line) => {
      const { top, bottom } = line.getBoundingClientRect();
      return top >= box.top - 1 && bottom <= box.bottom + 1;
    });
    return {
      lines: lines.map((line) => Number(line.id.slice(1))),
      text: lines.map((line) => line.textContent).join(""),
      inView: document.elementFromPoint(box.left + 9, box.top + 9) === lines[0],
      coloured: getComputedStyle(range).backgroundColor !== "rgba(0, 0, 0, 0)",
    };
  });
}

browserTest("a panel lists bodies before declarations, and a link marks all of the code", specimen, async ({ page, open }) => {
  await open("doc/operations.html");
  const panel = page.locator("#pop-order");
  assert.deepEqual((await panel.locator(".facts dt").allInnerTexts()).slice(0, 2), ["Code", "Declared in"]);
  assert.equal(await panel.locator("dd.code").innerText(), "stack::pop pop.cc:4");
  assert.equal(await panel.locator("dd.declared").innerText(), "stack::pop stack.hh:2");
  assert.equal(await page.locator("#clear-empties dd.code").textContent(), "stack::clear stack.hh:5\n");
  await panel.locator("dd.code a").click();
  const { lines, inView, coloured } = await marked(page);
  assert.deepEqual({ lines, inView, coloured }, { lines: [4, 5, 6, 7, 8, 9, 10], inView: true, coloured: true });
});

browserTest("a clause's page quotes its code, and a link lands on it in a long file", published, async ({ page, open }) => {
  await open("clause/queue-release.html");
  const code = page.locator(".cited-code", { hasText: "queue::~queue() {" });
  const quoted = await code.locator("pre").textContent();
  await code.locator(".citation a").click();
  const { text, inView } = await marked(page);
  assert.deepEqual({ text, inView }, { text: quoted, inView: true });
  assert.ok((await page.evaluate(() => scrollY)) > 0);
}, { views: allViews });

test("97% of the verified clauses lead to code that is no mere declaration", () => {
  const clauses = verifiedClauses();
  const lacking = clauses.filter(({ code = [] }) => !code.some(({ kind }) => kind === "body")).map(({ id }) => id);
  assert.ok(lacking.length <= 0.03 * clauses.length, `${lacking.length} of ${clauses.length} do not: ${lacking.join(" ")}`);
});

browserTest("a test leads to its helpers, and a source file to the list of all", specimen, async ({ page, open }) => {
  await open("clause/push-grows.html");
  await page.getByRole("link", { name: "pushed.hh" }).click();
  await page.getByRole("link", { name: '#include "stack.hh"' }).click();
  await page.getByRole("heading", { name: "stack.hh" }).waitFor();
  await page.locator("main .crumb a").last().click();
  await page.getByRole("link", { name: "pop.cc" }).click();
  await page.getByRole("heading", { name: "pop.cc" }).waitFor();
});

browserTest("an undefined clause shows the wrong line, the report and the correction", specimen, async ({ page, open }) => {
  await open("doc/operations.html");
  await page.locator("#pop-empty summary").click();
  const breach = page.locator("#pop-empty .breach");
  assert.match(await breach.locator(".offending").innerText(), /return s\.pop\(\)/);
  assert.match(
    await breach.innerText(),
    /made by the stack checker[^]*stack-check pop-empty\.cc\s+pop-empty\.cc:4:12: error: pop of an empty stack<int>[^]*made at pop-empty\.cc:3/,
  );
  assert.ok(await breach.locator(".report").evaluate((report) => report.scrollWidth <= report.clientWidth));
  assert.deepEqual(await breach.locator("del, ins").allTextContents(), ["  stack s;\n", "  stack s = pushed(0);\n"]);

  await breach.getByRole("link", { name: "the whole corrected program" }).click();
  await page.getByRole("heading", { name: "pop-empty.fixed.cc" }).waitFor();
  await page.getByRole("link", { name: "pop-empty", exact: true }).click();
  await page.getByRole("heading", { name: "Another breach" }).waitFor();
  assert.equal(await page.getByRole("link", { name: "[clause:pop-empty]" }).count(), 2);
  assert.match(await page.locator(".report").last().innerText(), /^stack-check --twice pop-empty\.twice\.cc\s+pop-empty\.twice\.cc:3/);
});

browserTest("the index of undefined behaviour leads to a report that --check made", published, async (visit) => {
  const { page, open } = visit;
  await open("report/undefined.html");
  await page.locator("#usm-out-of-bounds").getByRole("link", { name: "example" }).click();
  assert.match(await page.locator(".offending").first().innerText(), /data\[i\] = 7/);
  assert.match(await page.locator(".report").first().innerText(), /^refsycl-c\+\+ --check usm-out-of-bounds\.cpp/);
  await page.getByRole("link", { name: "checking mode" }).first().click();
  await page.waitForURL(/checking\.html/);
  assert.deepEqual(await faults(visit, ["clause/usm-out-of-bounds.html", "report/undefined.html"]), []);
});

test("each verified undefined clause marks an offending line and shows a correction", () => {
  const clauses = verifiedClauses().filter((clause) => clause.undefined);
  const isWhole = (/** @type {Clause} */ { id }) =>
    /"line offending"[^]*"report"[^]*"numbered changes"/.test(readFileSync(join(published(), `clause/${id}.html`), "utf8"));
  assert.ok(clauses.length > 0);
  assert.deepEqual(clauses.filter((clause) => !isWhole(clause)).map(({ id }) => id), []);
});

browserTest("an open panel explains its words, and a badge leads to its word by keyboard", specimen, async ({ page, open }) => {
  await open("doc/operations.html");
  /** @param {string} id */
  async function explained(id) {
    await page.locator(`#${id} summary`).press("Enter");
    return page.locator(`#${id} .legend`).innerText();
  }
  assert.match(await explained("pop-empty"), /waived\s+The clause is not tested[^]*undefined\s+A program that breaks/);
  assert.match(await explained("peek-keeps"), /stale\s+The clause’s present wording/);
  assert.match(await explained("huge-stack"), /recorded\s+The target ran the tests earlier[^]*outdated\s+The test has changed/);
  await page.getByRole("link", { name: "peer (recorded): outdated" }).press("Enter");
  await page.waitForURL(/words\.html#outdated/);
  assert.match(await page.locator("dt:target + dd").innerText(), /The test has changed/);
  assert.ok((await page.locator("main dd").allInnerTexts()).every((meaning) => meaning.endsWith(".")));
});
