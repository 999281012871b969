// The API reference of the real site.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browserTest } from "./browser.js";
import { faults } from "./faults.js";
import { pagesOf } from "./links.js";
import { published } from "./sites.js";

const read = (/** @type {string} */ path) => readFileSync(join(published(), path), "utf8");
const apiPages = () => pagesOf(published()).filter((path) => path.startsWith("api/"));

test("no page names what is internal", () => {
  const isInternal = (/** @type {string} */ path) => /\b(?:detail|refsycl::core)::/.test(read(path).replace(/<[^>]*>/g, ""));
  assert.ok(apiPages().length > 500);
  assert.deepEqual(apiPages().filter(isInternal), []);
});

test("95% of the names link to a clause", () => {
  const entries = apiPages()
    .filter((path) => !/\/(?:index|names)\.html$/.test(path))
    .flatMap((path) => read(path).split('<section class="member'));
  const linked = entries.filter((entry) => entry.includes('aria-label="Clauses"'));
  assert.ok(entries.length > 1500 && linked.length >= 0.95 * entries.length, `${linked.length} of ${entries.length}`);
});

test("the main classes have an example with its output", () => {
  const classes = "queue handler event device context buffer accessor host-accessor local-accessor nd-item sub-group atomic-ref vec marray stream";
  const lacksOutput = (/** @type {string} */ name) => !read(`api/sycl-${name}.html`).includes('<pre class="printed"');
  assert.deepEqual(classes.split(" ").filter(lacksOutput), []);
});

test("a listing's preamble is repeated for the members that use its placeholders, and for no others", () => {
  const members = read("api/sycl-vec.html").split('<section class="member');
  const isExplained = (/** @type {string} */ id) => members.find((member) => member.includes(` id="${id}"`))?.includes("<code>Mask</code> is the");
  assert.equal(isExplained("constructors"), false);
  assert.ok(members.slice(1).some((member) => member.includes("<code>Mask</code> is the")));
});

browserTest("a name in a clause leads to its signatures, what it throws, and back", published, async ({ page, open }) => {
  await open("doc/spec-runtime-common.html#property-missing");
  await page.locator("#property-missing .rule-text").getByRole("link", { name: "get_property" }).click();
  const member = page.locator(".member:target");
  assert.match(await member.locator("pre").innerText(), /Property get_property\(\) const;/);
  assert.match(await member.locator(".throws").innerText(), /errc::invalid/);
  await member.getByRole("link", { name: "property-missing" }).click();
  await page.waitForURL(/clause\/property-missing/);
});

browserTest("constructors, descriptors and built-in functions read as a user writes them", published, async ({ page, open }) => {
  await open("api/sycl-local-accessor.html");
  assert.match(await page.locator("#constructors").innerText(), /local_accessor\(range<Dimensions> \w+, handler& \w+/);
  await open("api/sycl-info-device-name.html");
  assert.match(await page.locator(".signatures").innerText(), /using return_type = std::string;/);
  await open("api/sycl-sqrt.html");
  assert.match(await page.locator(".overloads").first().innerText(), /Float sqrt\(Float x\);[^]*square root/);
});

browserTest("the reference fits and is accessible", published, async (visit) => {
  assert.deepEqual(await faults(visit, ["api/names.html", "api/sycl-vec.html", "api/sycl-errc.html", "api/sycl-info-device.html"]), []);
});
