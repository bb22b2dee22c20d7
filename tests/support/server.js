import http from "node:http";
import { DIST } from "../../scripts/build/paths.js";
import { contentType, listen, sendFile } from "../../scripts/cli/serve.js";

/**
 * Serves dist/ and mock pages on a free loopback port.
 * @param {object} [options]
 * @param {string} [options.root] The folder to serve.
 * @param {string} [options.base] Where it is mounted, such as "/~lab/".
 * @param {Record<string, string | Uint8Array | Function>} [options.routes] Bodies or
 *   `(request, response)` handlers by path below `base`, such as "host.html". They win over files.
 * @param {Record<string, string>} [options.headers] Sent with every answer.
 * @returns `url` (ends in "/"), `routes` (add to it at any time), `requests` (paths) and `close()`.
 */
export async function startServer({ root = DIST, base = "/", routes = {}, headers = {} } = {}) {
  const requests = [];
  const server = http.createServer((request, response) => {
    const [pathname] = request.url.split("?");
    // Browsers ask for this of their own accord, and would log its absence as an error.
    if (pathname === "/favicon.ico") return response.writeHead(204).end();
    requests.push(pathname);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (!pathname.startsWith(base)) return response.writeHead(404).end();

    const name = pathname.slice(base.length);
    const route = [name, `/${name}`].find((key) => Object.hasOwn(routes, key));
    if (route === undefined) {
      return sendFile(root, request.url.slice(base.length - 1), request, response);
    }
    if (typeof routes[route] === "function") return routes[route](request, response);
    response.writeHead(200, { "content-type": contentType(name || "index.html") });
    response.end(routes[route]);
  });
  const { url, close } = await listen(server, 0, "127.0.0.1");
  return { url: new URL(base, url).href, routes, requests, close };
}
