// The addresses of a site's pages: as files, or on a server that listens on loopback.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";

/** As on GitHub Pages, the site is not at the server's root. */
const prefix = "/some/prefix/";

/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** @type {Map<string, import("node:http").Server>} */
const servers = new Map();

/** @param {string} site */
function serve(site) {
  return createServer(async (request, response) => {
    try {
      const file = join(site, decodeURIComponent(new URL(request.url ?? "", "file:").pathname.slice(prefix.length)));
      if (!request.url?.startsWith(prefix) || !file.startsWith(join(site, "/"))) throw new Error("outside the site");
      const content = await readFile(file);
      response.writeHead(200, { "content-type": types[extname(file)] ?? "text/plain" }).end(content);
    } catch {
      response.writeHead(404).end();
    }
  }).listen(0, "127.0.0.1");
}

/**
 * @param {string} site
 * @param {string} path
 * @param {"file" | "server"} from
 */
export async function address(site, path, from) {
  if (from === "file") return new URL(path, pathToFileURL(join(site, "/"))).href;
  const server = servers.get(site) ?? serve(site);
  servers.set(site, server);
  if (!server.listening) await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return new URL(path, `http://127.0.0.1:${port}${prefix}`).href;
}

export function closeServers() {
  for (const server of servers.values()) server.close().closeAllConnections();
}
