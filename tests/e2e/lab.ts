// The page as a test uses it: served under a sub-path, and failing on any error or outside request.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test as base, expect } from "@playwright/test";
import sirv from "sirv";

export { expect };

export function driver(page) {
  const lab = {
    page,
    plot: page.locator("canvas.plot"),
    status: page.locator("[role=status]"),
    alert: page.getByRole("alert"),
    /** Opens the menu that holds a control, unless it is on show already, and gives the control. */
    async reach(control) {
      await lab.plot.waitFor();
      await lab.frames();
      if ((await control.count()) > 0 || (await page.locator("dialog[open]").count()) > 0) return control;
      for (const menu of await page.locator(".menu > button").all()) {
        await menu.dispatchEvent("click");
        await lab.frames();
        if ((await control.count()) > 0) break;
        await menu.dispatchEvent("click");
      }
      return control;
    },
    /** Uses a control wherever it is, and leaves no menu open. */
    async use(control, action) {
      await action(await lab.reach(control));
      await page.evaluate(() => document.querySelector(".menu > [aria-expanded=true]")?.click());
    },
    press: (name) => lab.use(page.getByRole("button", { name, exact: true }).first(), (button) => button.click()),
    tool(name) {
      const [radio, button] = ["radio", "button"].map((role) => page.getByRole(role, { name, exact: true }));
      return lab.use(radio.or(button), (control) => control.click());
    },
    choose: (name, option) =>
      lab.use(page.getByRole("combobox", { name, exact: true }), (list) => list.selectOption(option)),
    /** `stop` is a place on the slider, or "max". */
    slide: (name, stop) =>
      lab.use(page.getByRole("slider", { name }), async (slider) =>
        slider.fill(stop === "max" ? await slider.getAttribute("max") : String(stop)),
      ),
    tab: (name) => page.getByRole("tab", { name }).click(),
    /** Opens a topic by its title, in whichever panel it is. */
    async topic(label) {
      const list = page.locator(".topics select");
      const isListed = async () => (await list.locator("option").allTextContents()).includes(label);
      for (const tab of await page.getByRole("tab").all()) {
        if (await isListed()) break;
        await tab.click();
      }
      await list.selectOption({ label });
    },
    /** Visits every topic of every panel. */
    async everyTopic(visit) {
      for (const tab of await page.getByRole("tab").all()) {
        await tab.click();
        const titles = await page.locator(".topics option").allTextContents();
        if (titles.length === 0) await visit(await tab.textContent());
        for (const title of titles) {
          await lab.topic(title);
          await lab.frames();
          await visit(title);
        }
      }
    },
    says: (text) => expect(lab.status).toContainText(text, { useInnerText: true }),
    numbers: () => page.locator(".numbers").innerText(),
    frames: () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))),
    async type(label, text) {
      await page.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press("Enter");
    },
    /** `stop` is a place on the size slider. */
    async example(name, stop, noise) {
      await page.locator(".places .examples").click();
      if (stop !== undefined) await page.getByLabel("Size").fill(String(stop));
      if (noise !== undefined) await page.getByLabel("Noise").fill(String(noise));
      await page.locator(".gallery").getByRole("button", { name, exact: true }).click();
    },
    async open(content) {
      const buffer = Buffer.isBuffer(content)
        ? content
        : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
      await page.locator("input[type=file]").setInputFiles({ name: "data.txt", mimeType: "text/plain", buffer });
    },
    async at([x, y]) {
      const box = await lab.plot.boundingBox();
      return [box.x + x, box.y + y];
    },
    click: ([x, y], options = {}) => lab.plot.click({ position: { x, y }, ...options }),
    async drag(from, to, midway = async () => {}) {
      await page.mouse.move(...(await lab.at(from)));
      await page.mouse.down();
      await page.mouse.move(...(await lab.at(to)), { steps: 5 });
      await midway();
      await page.mouse.up();
    },
    async download(click) {
      // Chromium drops downloads beyond ten in a second, which no person reaches but a fast machine does.
      await page.waitForTimeout(150);
      const [download] = await Promise.all([page.waitForEvent("download"), click()]);
      return readFileSync(await download.path());
    },
    /** The scene as the page would save it now. */
    scene: () =>
      page.evaluate(() => {
        dispatchEvent(new Event("pagehide"));
        return JSON.parse(sessionStorage["smolab.scene"]);
      }),
    async link() {
      await lab.press("Share");
      const link = await page.getByLabel("Link", { exact: true }).inputValue();
      await page.keyboard.press("Escape");
      return link;
    },
  };
  return lab;
}

const COLOURS = { 1: [0x23, 0x68, 0xd4], "-1": [0xe8, 0x77, 0x0e] };

/** The plot's pixels, with ways to find a class's marks and lines in them. */
export async function picture(lab) {
  await lab.frames();
  const { width, height, scale, text } = await lab.plot.evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return { width: canvas.width, height: canvas.height, scale: devicePixelRatio, text: data.toString() };
  });
  const data = JSON.parse(`[${text}]`);
  const is = (y, column, row, slack) =>
    COLOURS[y].every((c, k) => Math.abs(data[4 * (row * width + column) + k] - c) <= slack);
  return {
    size: [width / scale, height / scale],
    /** The centres of the solid marks of a class, below the legend. */
    marks(y) {
      const [r, groups] = [Math.round(3 * scale), []];
      for (let row = 30 * scale; row < height - r; row++) {
        for (let column = r; column < width - r; column++) {
          if (![-r, 0, r].every((i) => [-r, 0, r].every((j) => is(y, column + i, row + j, 6)))) continue;
          const at = [(column + 0.5) / scale, (row + 0.5) / scale];
          const group = groups.find(([first]) => Math.hypot(first[0] - at[0], first[1] - at[1]) < 14);
          if (group) group.push(at);
          else groups.push([at]);
        }
      }
      return groups.map((group) => [0, 1].map((k) => group.reduce((sum, at) => sum + at[k], 0) / group.length));
    },
    /** Whether a line of a class's colour passes within about a pixel. */
    hasLine: (y, [x, top]) =>
      [-1, 0, 1].some((i) => [-1, 0, 1].some((j) => is(y, Math.floor(x * scale) + i, Math.floor(top * scale) + j, 50))),
  };
}

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures wanted from this pattern
    async ({}, use) => {
      const [prefix, serve] = ["/courses/ml", sirv("dist", { dev: true })];
      const server = createServer((request, response) => {
        if (!request.url.startsWith(prefix)) return response.writeHead(404).end();
        request.url = request.url.slice(prefix.length);
        serve(request, response);
      });
      await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
      await use(`http://127.0.0.1:${server.address().port}${prefix}/`);
      server.close();
    },
    { scope: "worker" },
  ],
  faults: async ({ context, site }, use) => {
    const faults = [];
    context.on("weberror", (fault) => faults.push(String(fault.error().stack)));
    context.on(
      "console",
      (message) =>
        ["error", "warning"].includes(message.type()) &&
        !/willReadFrequently/.test(message.text()) &&
        faults.push(message.text()),
    );
    context.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(site) && faults.push(request.url()),
    );
    await use(faults);
    expect(faults).toEqual([]);
  },
  lab: async ({ page, site, faults: _ }, use) => {
    await page.goto(site);
    await page.locator("canvas.plot").waitFor();
    await use(driver(page));
  },
});
