// Uses the page as a person would, and times its frames.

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
 * @param {"pointer" | "wheel" | "scrub" | "idle"} input
 * @returns {Promise<Frames>}
 */
async function recordFrames(input) {
  const FRAMES = 300;
  const canvas = /** @type {Element} */ (document.querySelector("canvas.plot"));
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
  for (let k = 0; k <= FRAMES; k++) {
    const start = performance.now();
    // Round and round through both classes and the margin.
    const [clientX, clientY] = [box.x + 420 + 240 * Math.sin(k / 24), box.y + 270 - 190 * Math.cos(k / 17)];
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
    solved += Number(document.querySelector(".pill.optimal") !== null) / FRAMES;
  }
  window.requestAnimationFrame = request;
  return { script, times, solved: Math.round(solved * 1000) / 1000 };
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

  /** @param {Parameters<typeof recordFrames>[0]} input */
  record(input) {
    return this.page.evaluate(recordFrames, input);
  }

  async #drag() {
    await this.page.locator("canvas.plot").hover({ position: START });
    await this.page.mouse.down();
    const result = await this.record("pointer");
    await this.page.mouse.up();
    return result;
  }

  async dragPoint() {
    await this.addPoint();
    return this.#drag();
  }

  async pan() {
    await this.press("Pan");
    const frames = await this.#drag();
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
