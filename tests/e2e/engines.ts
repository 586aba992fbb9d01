// Firefox and WebKit as the system installs them, behind the few verbs that one journey needs.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";
import { onPath } from "../../scripts/browser.mjs";

const SIZE = { width: 1366, height: 768 };

/** Puppeteer drives a stock Firefox, where Playwright wants a build of its own. */
async function startFirefox() {
  const executablePath = onPath(["firefox-esr", "firefox"]);
  if (!executablePath) return undefined;
  const { launch } = await import("puppeteer-core");
  const browser = await launch({ browser: "firefox", executablePath, defaultViewport: SIZE, timeout: 90_000 });
  return { ...verbsOf(await browser.newPage(), () => browser.newPage()), close: () => browser.close() };
}

/** Playwright's pages and Puppeteer's share these methods. */
export function verbsOf(page, newPage) {
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (script, argument = undefined) => page.evaluate(script, argument),
    click: (x, y) => page.mouse.click(x, y),
    async drag(from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 3 });
      await page.mouse.up();
    },
    /** Runs `use` on a second tab, and closes that. */
    async inSecondTab(use) {
      const other = await newPage();
      await use(verbsOf(other, newPage));
      await other.close();
      await page.bringToFront();
    },
    close: async () => {},
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK speaks classic WebDriver, and needs a display. */
async function startWebKit() {
  const [driver, xvfb] = [onPath(["WebKitWebDriver"]), onPath(["xvfb-run"])];
  if (!driver || !xvfb) return undefined;
  const port = await freePort();
  const screen = `-screen 0 ${SIZE.width + 100}x${SIZE.height + 200}x24`;
  const child = spawn(xvfb, ["-a", "-s", screen, driver, `--port=${port}`], { detached: true, stdio: "ignore" });
  const stop = () => process.kill(-child.pid);
  const call = async (path, body = undefined, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => call("status")).toPass({ timeout: 30_000 });
    const session = `session/${(await call("session", { capabilities: {} })).sessionId}`;
    await call(`${session}/window/rect`, { width: SIZE.width, height: SIZE.height + 100 });
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const move = ([x, y]) => ({ type: "pointerMove", x, y });
    const mouse = (...actions) => call(`${session}/actions`, { actions: [{ type: "pointer", id: "mouse", actions }] });
    const verbs = {
      goto: (url) => call(`${session}/url`, { url }),
      reload: () => call(`${session}/refresh`, {}),
      evaluate: (script, argument = null) =>
        call(`${session}/execute/sync`, { script: `return (${script})(arguments[0])`, args: [argument] }),
      click: (x, y) => mouse(move([x, y]), down, up),
      drag: (from, to) => mouse(move(from), down, move(to), up),
      async inSecondTab(use) {
        const handle = await call(`${session}/window`);
        await call(`${session}/window`, await call(`${session}/window/new`, { type: "tab" }));
        await use(verbs);
        await call(`${session}/window`, undefined, "DELETE");
        await call(`${session}/window`, { handle });
      },
      close: () => call(session, undefined, "DELETE").finally(stop),
    };
    return verbs;
  } catch (error) {
    stop();
    throw error;
  }
}

/** Each gives `undefined` where its browser is not installed. */
export const ENGINES = { Firefox: startFirefox, WebKit: startWebKit };
