// Uses the page as a person would, and times its frames.

import { scene } from "./page-scenes.mjs";

const SIZES = [10, 20, 40, 60, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];
/** Where in the plot the dragged point starts. */
const START = { x: 420, y: 80 };

/**
 * @typedef {object} Frames
 * @property {number[]} script ms of each frame spent in the page's own code: solving and drawing
 * @property {number[]} times ms of each frame in all, with the browser's layout and rasterising
 * @property {number} solved the share of frames that ended optimal
 */

/**
 * Runs in the page. Gives one input before each frame, and times the main thread from that input until the
 * frame has been painted, less the wait for the frame to begin.
 * @param {{input: "pointer" | "wheel" | "scrub" | "idle", on: string, frames: number}} how
 * @returns {Promise<Frames>}
 */
async function recordFrames({ input, on, frames }) {
  const canvas = /** @type {Element} */ (document.querySelector(on));
  const slider = /** @type {HTMLInputElement} */ (document.querySelector(".scrubber input"));
  const box = canvas.getBoundingClientRect();
  const { port1, port2 } = new MessageChannel();
  const [times, request] = [/** @type {number[]} */ ([]), window.requestAnimationFrame];
  const script = /** @type {number[]} */ ([]);
  let [began, ended, solved] = [0, 0, 0];
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      began ||= performance.now();
      callback(now);
    });
  for (let k = 0; k <= frames; k++) {
    const start = performance.now();
    // Round and round through both classes and the margin.
    const clientX = box.x + box.width * (0.5 + 0.28 * Math.sin(k / 24));
    const clientY = box.y + box.height * (0.52 - 0.34 * Math.cos(k / 17));
    const event = { clientX, clientY, bubbles: true, cancelable: true };
    if (input === "pointer")
      canvas.dispatchEvent(new PointerEvent("pointermove", { ...event, pointerId: 1, pointerType: "mouse" }));
    if (input === "wheel") canvas.dispatchEvent(new WheelEvent("wheel", { ...event, deltaY: -20 * Math.cos(k / 15) }));
    if (input === "scrub") {
      slider.valueAsNumber = Math.round(Number(slider.max) * (0.5 + 0.49 * Math.cos(k / 20)));
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
    const handled = performance.now() - start;
    began = 0;
    await new Promise((painted) => {
      port1.onmessage = painted;
      window.requestAnimationFrame(() => {
        ended = performance.now();
        port2.postMessage(0);
      });
    });
    if (k === 0) continue;
    script.push(handled + ended - began);
    times.push(handled + performance.now() - began);
    solved += Number(document.querySelector(".pill.optimal") !== null) / frames;
  }
  window.requestAnimationFrame = request;
  return { script, times, solved: Math.round(solved * 1000) / 1000 };
}

/**
 * Runs in the page. Times a click until the frame after it has been painted, and then the longest frame of
 * the next third of a second, in which whatever the click put off is done.
 * @param {Element} target a control, an option of a list, or the plot
 * @returns {Promise<[painted: number, longest: number]>}
 */
async function recordClick(target) {
  const paint = () => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  await paint();
  const start = performance.now();
  if (target instanceof HTMLOptionElement) {
    target.selected = true;
    target.closest("select")?.dispatchEvent(new Event("change", { bubbles: true }));
  } else if (target instanceof HTMLCanvasElement) {
    const { x, y } = target.getBoundingClientRect();
    const event = {
      clientX: x + 300,
      clientY: y + 120,
      altKey: true,
      bubbles: true,
      pointerId: 1,
      pointerType: "mouse",
    };
    for (const type of ["pointerdown", "pointerup"]) target.dispatchEvent(new PointerEvent(type, event));
  } else if (target instanceof HTMLElement) target.click();
  await paint();
  const painted = performance.now();
  let longest = 0;
  for (let last = painted; last < painted + 330; last = performance.now()) {
    await paint();
    longest = Math.max(longest, performance.now() - last);
  }
  return [painted - start, longest];
}

export class PageDriver {
  /** @type {[url: string, body: Buffer][]} */
  bodies = [];

  /** @param {import("@playwright/test").Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * @param {import("@playwright/test").Browser} browser
   * @param {string} url
   * @returns {Promise<PageDriver>}
   */
  static async open(browser, url) {
    const lab = new PageDriver(await browser.newPage({ viewport: { width: 1366, height: 768 }, locale: "en" }));
    lab.page.setDefaultTimeout(120_000);
    lab.page.on("response", (response) => {
      if (response.url().startsWith(url))
        response.body().then(
          (body) => lab.bodies.push([response.url(), body]),
          () => {},
        );
    });
    await lab.page.addInitScript(() => {
      const instantiate = WebAssembly.instantiate;
      /** @type {(...args: [BufferSource, WebAssembly.Imports]) => Promise<unknown>} */
      const keepingMemory = async (...args) => {
        const result = await instantiate(...args);
        Reflect.set(window, "wasmMemory", result.instance.exports.memory);
        return result;
      };
      Reflect.set(WebAssembly, "instantiate", keepingMemory);
    });
    await lab.page.goto(url);
    await lab.settled();
    return lab;
  }

  settled() {
    return this.page.waitForFunction(() => document.querySelector(".pill:is(.optimal, .stopped)"));
  }

  /**
   * Presses a button, also one in a menu, or opens a topic of the open panel.
   * @param {string} name
   */
  press(name) {
    return this.page.evaluate(async (name) => {
      const named = (/** @type {Element} */ element) => (element.ariaLabel ?? element.textContent) === name;
      const topic = [...document.querySelectorAll("option")].find(
        (option) => option.closest(".topics") && named(option),
      );
      if (topic) {
        topic.selected = true;
        topic.closest("select")?.dispatchEvent(new Event("change"));
        return;
      }
      const find = () => [...document.querySelectorAll("button")].find(named);
      for (const menu of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".menu > button"))) {
        if (find()) break;
        menu.click();
        await new Promise((rendered) => setTimeout(rendered));
        if (!find()) menu.click();
      }
      const button = find();
      if (!button) throw new Error(`nothing is named ${name}`);
      button.click();
    }, name);
  }

  /**
   * @param {string} shape
   * @param {number} size
   * @param {string} [c]
   */
  async generate(shape, size, c) {
    await this.press("Examples");
    await this.page.getByLabel("Size").fill(String(SIZES.indexOf(size)));
    await this.page.getByLabel("Noise").fill("10");
    await this.press(shape);
    await this.settled();
    if (!c) return;
    await this.press("Reset");
    await this.page.getByLabel("Value of C").fill(c);
    await this.page.keyboard.press("Enter");
  }

  /** @param {number} size */
  async importTable(size) {
    const row = (/** @type {number} */ k) =>
      `${(Math.sin(k * k) + (k % 2)).toFixed(3)},${Math.cos(k ** 1.5).toFixed(3)},${k % 2}`;
    const buffer = Buffer.from(Array.from({ length: size }, (_, k) => row(k)).join("\n"));
    await this.page.locator("input[type=file]").setInputFiles({ name: "points.csv", mimeType: "text/csv", buffer });
    await this.page.waitForFunction(() => document.querySelector(".notice"));
    await this.settled();
  }

  /**
   * @param {string} task
   * @param {number} size
   * @param {object} [kernel] in place of the task's own
   */
  async openScene(task, size, kernel) {
    const file = { name: "scene.json", mimeType: "application/json", buffer: Buffer.from(scene(task, size, kernel)) };
    await this.page.getByLabel("Open file").setInputFiles(file);
    await this.page.waitForTimeout(300);
    await this.settled();
  }

  /**
   * Opens each topic of each panel in turn, and gives its title and how long the click took.
   * @returns {AsyncGenerator<[string, [number, number]]>}
   */
  async *topics() {
    for (const tab of await this.page.getByRole("tab").all()) {
      const [panel, opened] = [await tab.innerText(), await this.click(tab)];
      const options = this.page.locator(".topics option");
      const titles = await options.allTextContents();
      if (titles.length === 0) yield [panel, opened];
      for (const [k, title] of titles.entries())
        yield [`${panel}: ${title}`, k ? await this.click(options.nth(k)) : opened];
    }
  }

  /** @param {import("@playwright/test").Locator} target */
  click(target) {
    return target.evaluate(recordClick);
  }

  async addPoint() {
    await this.page.locator("canvas.plot").click({ position: START, modifiers: ["Alt"], force: true });
    await this.settled();
  }

  /**
   * The milliseconds until an action has been painted.
   * @param {() => Promise<unknown>} action
   * @returns {Promise<number>}
   */
  async time(action) {
    await this.page.waitForTimeout(1000);
    const start = performance.now();
    await action();
    await this.page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
    return performance.now() - start;
  }

  /** @param {Parameters<typeof recordFrames>[0]["input"]} input */
  record(input, frames = 300, on = "canvas.plot") {
    return this.page.evaluate(recordFrames, { input, on, frames });
  }

  /** Drags whatever is at a place in a canvas. */
  async drag(frames = 300, on = "canvas.plot", position = START) {
    await this.page.locator(on).hover({ position });
    await this.page.mouse.down();
    const result = await this.record("pointer", frames, on);
    await this.page.mouse.up();
    return result;
  }

  /** Adds a point, drags it, and takes it away again. */
  async dragPoint(frames = 300) {
    await this.addPoint();
    const result = await this.drag(frames);
    await this.press("Undo");
    await this.press("Undo");
    await this.settled();
    return result;
  }

  async pan() {
    await this.press("Pan");
    const frames = await this.drag();
    await this.press("Fit");
    return frames;
  }

  async playFlatOut() {
    await this.press("Options");
    await this.page.getByLabel("Speed").fill("10");
    await this.press("Options");
    await this.press("Reset");
    await this.press("Play");
  }

  step() {
    return this.page.locator(".numbers b").first().innerText();
  }

  /** @returns {Promise<number>} */
  async megabytes() {
    const tools = await this.page.context().newCDPSession(this.page);
    await tools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await tools.send("Runtime.getHeapUsage");
    return (usedSize + (await this.page.evaluate(() => Reflect.get(window, "wasmMemory").buffer.byteLength))) / 1e6;
  }
}
