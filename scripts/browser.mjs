// Finds a Chromium for the browser tests and benchmarks.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { tool } from "./run.mjs";

const ON_PATH = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
const INSTALLED = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  join(process.env.ProgramFiles ?? "", "Google/Chrome/Application/chrome.exe"),
  join(process.env["ProgramFiles(x86)"] ?? "", "Microsoft/Edge/Application/msedge.exe"),
];

/**
 * The first of these programs that is on the PATH.
 * @param {string[]} names
 * @returns {string | undefined}
 */
export function onPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** @returns {string | undefined} `undefined` leaves Playwright to use its own. */
function findChromium() {
  return process.env.SMOLAB_CHROMIUM ?? onPath(ON_PATH) ?? INSTALLED.find((path) => existsSync(path));
}

export function installBrowser() {
  if (findChromium()) return;
  console.error("No Chrome, Chromium or Edge was found, so Playwright will fetch one. SMOLAB_CHROMIUM can name yours.");
  tool("@playwright/test", "playwright", ["install", "chromium"]);
}

export const launchOptions = {
  executablePath: findChromium(),
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
};
