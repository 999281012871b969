// The links of the specimen, and that the check of links can fail.
import assert from "node:assert/strict";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deadLinks, orphans } from "./links.js";
import { scratchFolder, specimen } from "./sites.js";

function copyOfSpecimen() {
  const copy = scratchFolder();
  cpSync(specimen(), copy, { recursive: true });
  return copy;
}

test("no link is dead", () => assert.deepEqual(deadLinks(specimen()), []));

test("no page is an orphan", () => assert.deepEqual(orphans(specimen()), []));

test("a missing page, a missing anchor and a resource from the network are found", () => {
  const site = copyOfSpecimen();
  rmSync(join(site, "clause/rotate.html"));
  writeFileSync(join(site, "extra.html"), '<a href="index.html#nowhere"></a><img src="//example.org/a.png">');
  const dead = deadLinks(site);
  assert.ok(dead.includes("report/contents.html: ../clause/rotate.html"));
  assert.deepEqual(
    dead.filter((link) => link.startsWith("extra")),
    ["extra.html: index.html#nowhere", "extra.html: //example.org/a.png"],
  );
});

test("pages that only link to each other are orphans", () => {
  const site = copyOfSpecimen();
  writeFileSync(join(site, "one.html"), '<a href="two.html"></a>');
  writeFileSync(join(site, "two.html"), '<a href="one.html"></a>');
  assert.deepEqual(orphans(site), ["one.html", "two.html"]);
});
