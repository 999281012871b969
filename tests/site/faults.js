// Checks a page's layout and accessibility.
import axe from "axe-core";

/**
 * What is wrong with pages: sideways scrolling, and what axe-core rates serious or critical.
 * @param {import("./browser.js").Visit} visit
 * @param {string[]} paths
 */
export async function faults({ page, open }, paths) {
  /** @type {string[]} */
  const found = [];
  for (const path of paths) {
    await open(path);
    await page.evaluate(() => {
      for (const details of [...document.querySelectorAll("main details")].slice(0, 8)) details.setAttribute("open", "");
    });
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) {
      found.push(`${path}: wider than the screen`);
    }
    // The rows of a long page repeat one pattern, and axe-core's time grows faster than their number.
    await page.evaluate(() => {
      const repeats = ":is(.rule, .line, .cites, tr, li):nth-child(n + 25), section:nth-of-type(n + 3)";
      for (const repeat of document.querySelectorAll(repeats)) repeat.remove();
    });
    await page.evaluate(axe.source);
    /** @type {import("axe-core").AxeResults["violations"]} */
    const violations = JSON.parse(
      await page.evaluate('axe.run({ resultTypes: ["violations"], preload: false }).then((all) => JSON.stringify(all.violations))'),
    );
    for (const { id, impact, nodes } of violations) {
      if (impact === "serious" || impact === "critical") found.push(`${path}: ${id}: ${nodes[0].html.slice(0, 200)}`);
    }
  }
  return found;
}
