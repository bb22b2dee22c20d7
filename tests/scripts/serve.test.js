import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import test, { after } from "node:test";
import { serve } from "../../scripts/cli/serve.js";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-serve-"));
const root = path.join(folder, "site");
fs.mkdirSync(path.join(root, "sub"), { recursive: true });
for (const file of ["index.html", "sub/index.html", "写真 1.js", ".hidden", "../outside.txt"]) {
  fs.writeFileSync(path.join(root, file), file);
}
const server = await serve({ root, port: 0 });
after(async () => {
  await server.close();
  fs.rmSync(folder, { recursive: true });
});

// fetch() would tidy the path before sending it.
const ask = (target, method = "GET") =>
  new Promise((resolve, reject) => {
    const answer = async (response) =>
      resolve({ status: response.statusCode, ...response.headers, body: await text(response) });
    http.request(server.url, { path: target, method }, answer).on("error", reject).end();
  });

test("it listens on loopback, and serves files with their types", async () => {
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.equal((await ask("/?lang=ja")).body, "index.html");
  const script = await ask(encodeURI("/写真 1.js"));
  assert.equal(script.body, "写真 1.js");
  assert.match(script["content-type"], /^text\/javascript/);
});

test("a folder's address gains its slash, so that relative links work", async () => {
  assert.equal((await ask("/sub?lang=ja")).location, "./sub/?lang=ja");
  assert.equal((await ask("/sub/")).body, "sub/index.html");
});

test("nothing hidden or outside the folder is served, and odd requests do not stop it", async () => {
  const escapes = ["/../outside.txt", "/%2e%2e/outside.txt", "/sub/..%5c..%5coutside.txt"];
  for (const target of [...escapes, "/.hidden", "/missing", "/%00", "/index.html/x"]) {
    assert.equal((await ask(target)).status, 404, target);
  }
  assert.equal((await ask("/%zz")).status, 400);
  assert.equal((await ask("/", "POST")).status, 405);
  assert.equal((await ask("/")).status, 200);
});

test("a port that is taken is refused by number", async () => {
  await assert.rejects(serve({ root, port: server.port }), new RegExp(`Port ${server.port} is in`));
});
