// Finds the dead links and the orphan pages of a written site. It reads files, and fetches nothing.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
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
  const values = [...readFileSync(file, "utf8").matchAll(pattern)].map(([, value]) => value.replaceAll("&amp;", "&"));
  return new Set(values);
}

/**
 * The path in the site and the anchor that a link names; nothing for a link to another site.
 * @param {string} site
 * @param {string} page
 * @param {string} link
 */
function destination(site, page, link) {
  const url = new URL(link, pathToFileURL(join(site, page)));
  if (url.protocol !== "file:" || url.host) return undefined;
  return { path: relative(site, fileURLToPath(url)), anchor: decodeURIComponent(url.hash.slice(1)) };
}

/**
 * The addresses in the search index.
 * @param {string} site
 */
function searchLinks(site) {
  const script = readFileSync(join(site, "assets/search-index.js"), "utf8");
  /** @type {string[][]} */
  const index = JSON.parse(script.slice(script.indexOf("["), script.lastIndexOf(",")) + "]");
  return index.map(([, link]) => link);
}

/**
 * Each link of the pages and of the search index that leads nowhere or out of the folder, and each
 * resource that would come from the network.
 * @param {string} site
 */
export function deadLinks(site) {
  /** @type {Map<string, Set<string> | undefined>} */
  const anchors = new Map();
  /** @param {string} page @param {string} link */
  function isDead(page, link) {
    const to = destination(site, page, link);
    if (!to) return false;
    if (!anchors.has(to.path)) {
      const file = join(site, to.path);
      anchors.set(to.path, !to.path.startsWith("..") && existsSync(file) ? attributes(file, "id").add("") : undefined);
    }
    return !anchors.get(to.path)?.has(to.anchor);
  }

  const dead = pagesOf(site).flatMap((page) =>
    [
      ...[...attributes(join(site, page), "href|src")].filter((link) => isDead(page, link)),
      ...[...attributes(join(site, page), "src")].filter((link) => /^(https?:)?\/\//.test(link)),
    ].map((link) => `${page}: ${link}`),
  );
  return [...dead, ...searchLinks(site).filter((link) => isDead("index.html", link)).map((link) => `search: ${link}`)];
}

/**
 * The pages to which no chain of links leads from index.html. The search does not count.
 * @param {string} site
 */
export function orphans(site) {
  const unreached = new Set(pagesOf(site));
  const reached = ["index.html"];
  unreached.delete("index.html");
  for (const page of reached) {
    for (const link of attributes(join(site, page), "href")) {
      const to = destination(site, page, link);
      if (to && unreached.delete(to.path)) reached.push(to.path);
    }
  }
  return [...unreached];
}
