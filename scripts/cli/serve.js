import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";

export const DEFAULT_PORT = 8080;
export const DIST = fileURLToPath(new URL("../../dist", import.meta.url));

/** @type {Record<string, string>} */
const TYPES = {
  ".avif": "image/avif",
  ".css": "text/css; charset=utf-8",
  ".gif": "image/gif",
  ".html": "text/html; charset=utf-8",
  ".jpeg": "image/jpeg",
  ".jpg": "image/jpeg",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".webp": "image/webp",
};

/** @param {string} file */
export const contentType = (file) =>
  TYPES[path.extname(file).toLowerCase()] ?? "application/octet-stream";

/**
 * @param {http.ServerResponse} response
 * @param {number} status
 */
function refuse(response, status) {
  response.writeHead(status, { "content-type": TYPES[".txt"] });
  response.end(`${http.STATUS_CODES[status]}\n`);
}

/**
 * Answers a request with a file under `root`. Names that start with a dot are never served,
 * which covers both ".." and a checkout's .git.
 * @param {string} root
 * @param {string} target The request's path below `root`, still percent-encoded.
 * @param {http.IncomingMessage} request
 * @param {http.ServerResponse} response
 */
export async function sendFile(root, target, request, response) {
  if (request.method !== "GET" && request.method !== "HEAD") {
    response.setHeader("allow", "GET, HEAD");
    return refuse(response, 405);
  }
  const [encoded, query = ""] = target.split(/(?=\?)/);
  let names;
  try {
    names = decodeURIComponent(encoded).split(/[/\\]/);
  } catch {
    return refuse(response, 400);
  }
  if (names.some((name) => name.startsWith("."))) return refuse(response, 404);

  const file = path.join(root, ...names, encoded.endsWith("/") ? "index.html" : "");
  const stats = await fs.promises.stat(file).catch(() => null);
  if (stats?.isDirectory()) {
    response.writeHead(302, { location: `./${encoded.split("/").at(-1)}/${query}` }).end();
    return;
  }
  if (!stats?.isFile()) return refuse(response, 404);

  response.writeHead(200, {
    "content-type": contentType(file),
    "content-length": stats.size,
    "cache-control": "no-cache",
  });
  // A visitor who leaves in mid-file is no fault of the server's.
  await pipeline(fs.createReadStream(file), response).catch(() => response.destroy());
}

/**
 * Starts `server` and describes it.
 * @param {http.Server} server
 * @param {number} port
 * @param {string} host
 * @returns {Promise<{ url: string, port: number, close: () => Promise<void> }>}
 */
export async function listen(server, port, host) {
  await once(server.listen(port, host), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${address.port}/`,
    port: address.port,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

/**
 * Serves a folder until `close()`. Without a port it takes 8080, or any free one if that is taken.
 * @param {{ root?: string, port?: number, host?: string }} [options]
 */
export async function serve({ root = DIST, port, host = "127.0.0.1" } = {}) {
  const server = http.createServer((request, response) =>
    sendFile(root, request.url ?? "/", request, response),
  );
  try {
    return await listen(server, port ?? DEFAULT_PORT, host);
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EADDRINUSE") throw error;
    if (port === undefined) return listen(server, 0, host);
    throw new Error(`Port ${port} is in use; choose another with --port.`, { cause: error });
  }
}
