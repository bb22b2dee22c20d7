// Drives WebKitGTK's MiniBrowser through the few W3C WebDriver commands that the tests need.
import { spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "../../scripts/cli/serve.js";
import { PATIENCE } from "./browser.js";

/** The driver cannot choose a port itself. */
async function freePort() {
  const { port, close } = await listen(http.createServer(), 0, "127.0.0.1");
  await close();
  return port;
}

/** @returns {Promise<import("./any-browser.js").Tab>} */
export async function openWebKit(driverProgram, env) {
  const port = await freePort();
  const driver = spawn(driverProgram, [`--port=${port}`], { env, stdio: "ignore" });
  const exited = once(driver, "exit");
  let base = `http://127.0.0.1:${port}`;

  async function send(method, command, body) {
    const response = await fetch(base + command, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, ${command}: ${value.error}: ${value.message}`);
    return value;
  }
  async function stopDriver() {
    driver.kill();
    await exited;
  }

  try {
    while (!(await send("GET", "/status").catch(() => false))) {
      if (driver.exitCode !== null) throw new Error(`${driverProgram} stopped at once.`);
      await sleep(50);
    }
    // Without options, the driver starts the MiniBrowser that was built with it.
    const alwaysMatch = { timeouts: { script: PATIENCE, pageLoad: PATIENCE } };
    const { sessionId } = await send("POST", "/session", { capabilities: { alwaysMatch } });
    base += `/session/${sessionId}`;
  } catch (error) {
    await stopDriver();
    throw error;
  }

  const act = (type, actions) =>
    send("POST", "/actions", { actions: [{ type, id: type, actions }] });
  return {
    goto: (url) => send("POST", "/url", { url }),
    evaluate: (script, ...args) =>
      send("POST", "/execute/sync", { script: `return (${script})(...arguments)`, args }),
    click: (x, y) =>
      act("pointer", [
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ]),
    pressRightArrow: () =>
      act(
        "key",
        ["keyDown", "keyUp"].map((type) => ({ type, value: "\uE014" })),
      ),
    screenshot: async () => Buffer.from(await send("GET", "/screenshot"), "base64"),
    close: () => send("DELETE", "").finally(stopDriver),
  };
}
