// Finds the dead links of a written site.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/**
 * The paths of a site's pages, relative to its folder.
 * @param {string} site
 */
export function pagesOf(site) {
  return readdirSync(site, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".html"))
    .sort();
}

/**
 * The values of an attribute in a page's tags. Text cannot pass for a tag, as its `<` is escaped.
 * @param {string} file
 * @param {string} names a pattern
 */
function attributes(file, names) {
  const pattern = new RegExp(`<[a-z][^<>]*? (?:${names})="([^"]*)"`, "g");
  return [...readFileSync(file, "utf8").matchAll(pattern)].map(([, value]) => value.replaceAll("&amp;", "&"));
}

/**
 * Each link of the pages and of the search index that leads nowhere or out of the folder, and each
 * resource that would come from the network.
 * @param {string} site
 */
export function deadLinks(site) {
  /** @type {Map<string, Set<string>>} */
  const ids = new Map();
  /** @param {string} page @param {string} link */
  function isDead(page, link) {
    const url = new URL(link, pathToFileURL(join(site, page)));
    if (url.protocol !== "file:") return false;
    const file = fileURLToPath(url);
    if (!file.startsWith(site) || !existsSync(file)) return true;
    if (!ids.has(file)) ids.set(file, new Set(attributes(file, "id")));
    return url.hash !== "" && !ids.get(file)?.has(decodeURIComponent(url.hash.slice(1)));
  }

  const dead = pagesOf(site).flatMap((page) =>
    [
      ...attributes(join(site, page), "href|src").filter((link) => isDead(page, link)),
      ...attributes(join(site, page), "src").filter((link) => /^(https?:)?\/\//.test(link)),
    ].map((link) => `${page}: ${link}`),
  );
  const script = readFileSync(join(site, "assets/search-index.js"), "utf8");
  /** @type {string[][]} */
  const index = JSON.parse(script.slice(script.indexOf("["), script.lastIndexOf(",")) + "]");
  return [...dead, ...index.filter(([, link]) => isDead("index.html", link)).map(([, link]) => `search: ${link}`)];
}
