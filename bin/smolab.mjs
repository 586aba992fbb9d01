#!/usr/bin/env node
// Serves the built page on loopback.

import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import sirv from "sirv";

const DEFAULT_PORT = 5173;
const HELP = `Serve SMO Lab on this computer only.

Usage: smolab [--port N] [--no-open]

  --port N   the port; 0 takes any free one (default: ${DEFAULT_PORT} or the next free)
  --no-open  do not open a browser`;

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  console.error(`smolab: ${message}`);
  process.exit(2);
}

function readOptions() {
  try {
    return parseArgs({
      options: { port: { type: "string" }, "no-open": { type: "boolean" }, help: { type: "boolean", short: "h" } },
    }).values;
  } catch (error) {
    return refuse(`${error instanceof Error ? error.message : error}\n\n${HELP}`);
  }
}

/** @param {string} url */
function openBrowser(url) {
  const opener = process.platform === "win32" ? "explorer" : process.platform === "darwin" ? "open" : "xdg-open";
  // Without an opener, the printed address serves.
  spawn(opener, [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

const options = readOptions();
if (options.help) {
  console.log(HELP);
  process.exit(0);
}
let port = Number(options.port ?? DEFAULT_PORT);
if (!Number.isInteger(port) || port < 0 || port > 65535) refuse("--port must be a whole number from 0 to 65535");

const server = createServer(sirv(fileURLToPath(new URL("../dist", import.meta.url)), { dev: true, etag: true }));
server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code !== "EADDRINUSE" || options.port) refuse(`cannot serve on port ${port}: ${error.message}`);
  server.listen(++port, "127.0.0.1");
});
server.on("listening", () => {
  const url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
  console.log(`SMO Lab is at ${url} (Ctrl+C stops it)`);
  if (!options["no-open"] && process.stdout.isTTY) openBrowser(url);
});
server.listen(port, "127.0.0.1");
