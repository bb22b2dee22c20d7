import { spawn } from "node:child_process";
import { once } from "node:events";
import { findProgram } from "../../scripts/toolchain/process.js";

/**
 * On Linux, WebKitGTK and Firefox's WebGL need an X display even when nobody watches.
 * Starts a virtual one where Xvfb is installed, and else leaves the user's own.
 */
export async function startDisplay() {
  const program = process.platform === "linux" && findProgram("Xvfb");
  if (!program) return { env: process.env, async close() {} };

  const flags = ["-displayfd", "3", "-screen", "0", "1024x768x24", "-nolisten", "tcp"];
  const server = spawn(program, flags, { stdio: ["ignore", "ignore", "ignore", "pipe"] });
  const exited = once(server, "exit");
  const [number] = await Promise.race([once(server.stdio[3], "data"), exited]);
  if (!Buffer.isBuffer(number)) throw new Error(`Xvfb stopped at once, with code ${number}.`);
  return {
    env: { ...process.env, DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: undefined },
    async close() {
      server.kill();
      await exited;
    },
  };
}
