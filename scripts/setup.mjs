// Installs what a build needs besides Rust and Node, and says plainly what it cannot.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fail, npm, output, root, run } from "./run.mjs";

/**
 * @param {string} version
 * @param {string} least
 * @returns {boolean}
 */
const atLeast = (version, least) => version.localeCompare(least, "en", { numeric: true }) >= 0;

export function installPackages() {
  const node = process.versions.node;
  if (!atLeast(node, node.startsWith("20.") ? "20.19" : "22.12")) {
    fail(`Node 20.19, or 22.12 or later, is needed, but this is ${node}. See https://nodejs.org.`);
  }
  const installed = statSync(join(root, "node_modules/.package-lock.json"), { throwIfNoEntry: false });
  const wanted = statSync(join(root, "package-lock.json"), { throwIfNoEntry: false });
  // `prepare` runs inside an installation that npm has just made.
  if (installed && process.env.npm_lifecycle_event === "prepare") return;
  if (!installed || (wanted && installed.mtimeMs < wanted.mtimeMs)) {
    npm(["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--no-dry-run"]);
  }
}

export function installWasmTarget() {
  const rust = output("rustc", ["--version"])?.split(" ")[1];
  const least = readFileSync(join(root, "Cargo.toml"), "utf8").match(/rust-version = "(.*)"/)?.[1] ?? "1";
  if (!rust) fail("Rust is not installed, or not on PATH. Get it from https://rustup.rs.");
  if (!atLeast(rust, least)) fail(`Rust ${least} or later is needed, but this is ${rust}. Run \`rustup update\`.`);
  const target = "wasm32-unknown-unknown";
  if (!existsSync(output("rustc", ["--print", "target-libdir", "--target", target]) ?? "")) {
    run("rustup", ["target", "add", target], `Install Rust's ${target} target the way you installed Rust.`);
  }
}
