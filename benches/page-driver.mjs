// Uses the page as a person would, and times its frames.

import { scene } from "./page-scenes.mjs";

const SIZES = [10, 20, 40, 60, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];
/** Where in the plot the dragged point starts. */
const START = { x: 420, y: 80 };

/**
 * @typedef {object} Frames
 * @property {number[]} times ms of each frame: its input, solving, drawing, layout and rasterising
 * @property {number} solved the share of frames that ended optimal
 * @property {number} states how many different sets of numbers the status line showed
 */

/**
 * Runs in the page. Gives one input before each frame, and marks where each begins.
 * @param {{input: "pointer" | "wheel" | "scrub" | "idle", on: string, frames: number}} how
 * @returns {Promise<Omit<Frames, "times">>}
 */
async function runFrames({ input, on, frames }) {
  const canvas = /** @type {Element} */ (document.querySelector(on));
  const slider = /** @type {HTMLInputElement} */ (document.querySelector(".scrubber input"));
  const box = canvas.getBoundingClientRect();
  const { port1, port2 } = new MessageChannel();
  const states = new Set();
  let solved = 0;
  for (let k = 0; k <= frames; k++) {
    if (k > 0) performance.mark("lap");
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
    await new Promise((painted) => {
      port1.onmessage = painted;
      requestAnimationFrame(() => port2.postMessage(0));
    });
    if (k > 0 && document.querySelector(".pill.optimal")) solved++;
    states.add(document.querySelector(".numbers")?.textContent);
  }
  performance.mark("lap");
  return { solved: solved / frames, states: states.size };
}

/**
 * Runs in the page. Clicks, and marks the click and each frame of the next third of a second, in which
 * whatever the click put off is done.
 * @param {Element} target a control, an option of a list, or the plot
 */
async function runClick(target) {
  const paint = () => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  await paint();
  performance.mark("lap");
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
  for (let frame = 0; frame < 20; frame++) {
    await paint();
    performance.mark("lap");
  }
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
        // The rest of the module comes compiled, and so as a bare instance.
        if (result.instance) Reflect.set(window, "wasmMemory", result.instance.exports.memory);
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

  /**
   * The CPU time of the page's main thread between the marks that `run` makes, in ms, from Chromium's trace.
   * Unlike the clock's time, it hardly depends on what else the machine is doing.
   * @param {() => Promise<unknown>} run
   * @returns {Promise<number[]>}
   */
  async #laps(run) {
    const browser = /** @type {import("@playwright/test").Browser} */ (this.page.context().browser());
    await browser.startTracing(this.page, {
      categories: ["disabled-by-default-devtools.timeline", "blink.user_timing"],
    });
    await run();
    /** @type {{name: string, pid: number, tid: number, ts: number, dur?: number, tdur?: number}[]} */
    const events = JSON.parse(String(await browser.stopTracing())).traceEvents;
    const marks = events.filter(({ name }) => name === "lap").sort((a, b) => a.ts - b.ts);
    const laps = marks.slice(1).map(() => 0);
    for (const { name, pid, tid, ts, dur = 0, tdur = 0 } of events) {
      if (name !== "RunTask" || pid !== marks[0]?.pid || tid !== marks[0]?.tid) continue;
      // A mark is made at the start of its task, so that task belongs to the lap that it opens.
      const lap = marks.findIndex((mark) => mark.ts > ts + dur) - 1;
      if (lap >= 0) laps[lap] = (laps[lap] ?? 0) + tdur / 1000;
    }
    return laps;
  }

  /**
   * The work until a click has been painted, and that of the longest of the frames after it.
   * @param {import("@playwright/test").Locator} target
   * @returns {Promise<[painted: number, longest: number]>}
   */
  async click(target) {
    const element = await target.elementHandle();
    const [painted = 0, ...later] = await this.#laps(async () => element?.evaluate(runClick));
    return [painted, Math.max(...later)];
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

  /**
   * @param {Parameters<typeof runFrames>[0]["input"]} input
   * @returns {Promise<Frames>}
   */
  async record(input, frames = 300, on = "canvas.plot") {
    let outcome = { solved: 0, states: 0 };
    const times = await this.#laps(async () => {
      outcome = await this.page.evaluate(runFrames, { input, on, frames });
    });
    return { times, ...outcome };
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
    if (result.states < 2) throw new Error("the drag moved no point");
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
