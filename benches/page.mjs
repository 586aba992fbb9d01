// The page in a real browser: frame times, one-off actions, memory and first load.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { installBrowser, launchOptions } from "../scripts/browser.mjs";
import { root } from "../scripts/run.mjs";
import { buildSite } from "../scripts/site.mjs";
import { table } from "./markdown.mjs";
import { PageDriver } from "./page-driver.mjs";
import { TASKS } from "./page-scenes.mjs";

/** @typedef {(keepOthers?: boolean) => Promise<PageDriver>} Open */

/** @type {(times: number[], share: number) => number} */
const percentile = (times, share) => [...times].sort((a, b) => a - b)[Math.floor(share * times.length)] ?? 0;

/** SMOLAB_TASKS names some of the tasks, with commas between, for a shorter run. */
const tasks = process.env.SMOLAB_TASKS?.split(",") ?? Object.keys(TASKS);

/** @param {Open} open */
async function frames(open) {
  const row = table("Frames, in ms", "input", "median", "95%", "target");
  /** @type {(name: string, frames: import("./page-driver.mjs").Frames, target: number) => void} */
  const report = (name, { times }, target) => row(name, percentile(times, 0.5), percentile(times, 0.95), target);
  for (const [shape, kernel] of /** @type {const} */ ([
    ["Overlap", "linear"],
    ["Moons", "RBF"],
  ])) {
    let lab = await open();
    await lab.generate(shape, 200);
    report(`drag among 200, ${kernel}`, await lab.dragPoint(), kernel === "linear" ? 8 : 16);
    lab = await open();
    await lab.generate(shape, 100_000);
    report(`pan 100,000, ${kernel}`, await lab.pan(), 33);
    report(`zoom 100,000, ${kernel}`, await lab.record("wheel"), 33);
    await lab.playFlatOut();
    report(`Play 100,000, ${kernel}`, await lab.record("idle"), 33);
    await lab.press("Pause");
    report(`scrub 100,000, ${kernel}`, await lab.record("scrub"), 33);
  }

  for (const [name, kernel] of /** @type {const} */ ([
    ["sheet", { type: "map", map: "paraboloid" }],
    ["landscape", undefined],
  ])) {
    const lab = await open();
    await lab.openScene("RBF", 500, kernel);
    await lab.press("Kernel");
    await lab.press("The lift");
    await lab.page.locator(".frame input[type=range]").fill("100");
    report(`turn the 3D ${name}, 500 points`, await lab.drag(300, "canvas.lift", { x: 200, y: 100 }), 16);
  }
  const lab = await open();
  await lab.openScene("RBF", 2000);
  await lab.press("Test");
  await lab.press("Choose C and γ");
  report("while the map fills, 2,000 points", await lab.record("idle"), 16);
}

/**
 * A drag among 2,000 points, in every task with every topic open.
 * @param {Open} open
 */
async function drags(open) {
  /** @type {Record<string, Record<string, number>>} */
  const times = {};
  /** @type {number[]} */
  const solved = [];
  for (const task of tasks) {
    const [lab, shares] = [await open(), /** @type {number[]} */ ([])];
    await lab.openScene(task, 2000);
    for await (const [topic] of lab.topics()) {
      const drag = await lab.dragPoint(100);
      times[topic] = { ...times[topic], [task]: percentile(drag.times, 0.95) };
      shares.push(drag.solved);
    }
    solved.push(100 * Math.min(...shares));
  }
  const row = table("A drag among 2,000: 95th percentile of a frame, in ms", "open topic", ...tasks);
  for (const [topic, byTask] of Object.entries(times)) row(topic, ...tasks.map((task) => byTask[task] ?? "—"));
  row("least % of frames that ended optimal", ...solved);
}

/**
 * The main buttons, a new point and every topic, among 2,000 points in every task.
 * @param {Open} open
 */
async function clicks(open) {
  const row = table("Clicks among 2,000, in ms", "task", "clicks", "median", "slowest to paint", "longest frame after");
  for (const task of tasks) {
    const lab = await open();
    await lab.openScene(task, 2000);
    /** @type {[name: string, times: [number, number]][]} */
    const times = [["add a point", await lab.click(lab.page.locator("canvas.plot"))]];
    const buttons = ["Undo", "Reset", "Step", "Back", "Play", "Pause", "Solve", "Examples", "Close", "Share", "Close"];
    for (const name of buttons) {
      times.push([name, await lab.click(lab.page.getByRole("button", { name, exact: true }).first())]);
    }
    await lab.settled();
    for await (const opened of lab.topics()) times.push(opened);
    const worst = (/** @type {0 | 1} */ part) => {
      const [name, both] = times.reduce((a, b) => (b[1][part] > a[1][part] ? b : a));
      return `${Math.round(both[part])} (${name})`;
    };
    const painted = times.map(([, both]) => both[0]);
    row(task, times.length, percentile(painted, 0.5), worst(0), worst(1));
  }
}

/** @param {Open} open */
async function actions(open) {
  /** @type {Record<string, number[]>} */
  const times = {};
  for (const size of [20, 100_000]) {
    const lab = await open();
    /** @type {(name: string, action: () => Promise<unknown>) => Promise<void>} */
    const time = async (name, action) => {
      times[name] = [...(times[name] ?? []), await lab.time(action)];
    };
    await time("import a CSV and solve it", () => lab.importTable(size));
    await time("add a point and solve", () => lab.addPoint());
    await time("undo", () => lab.press("Undo"));
    await time("draw the hulls", () => lab.press("Hulls"));
    await lab.press("Hulls");
    await time("make a link", () => lab.press("Share"));
    await lab.press("Close");
    await lab.press("Export");
    for (const name of ["Save scene file", "Points with α (CSV)", "SVG"])
      await time(`export: ${name}`, () => lab.press(name));
    await lab.press("Close");
    await lab.press("Reset");
    await time("one step", () => lab.press("Step"));
  }
  const row = table("Actions, in ms", "action", "20 points", "100,000");
  for (const [name, values] of Object.entries(times)) row(name, ...values);
}

/** @param {Open} open */
async function memory(open) {
  const minutes = Number(process.env.SMOLAB_MINUTES ?? 1);
  const row = table("Memory of the page, wasm and JavaScript", "state", "MB");
  for (const size of [10_000, 100_000]) {
    const lab = await open();
    await lab.generate("Moons", size);
    row(`${size.toLocaleString("en")} points, RBF, solved`, await lab.megabytes());
  }
  // With this C plain SMO never finishes, so Play goes on. The two pages play side by side.
  const labs = new Map([
    [200, await open()],
    [100_000, await open(true)],
  ]);
  for (const [size, lab] of labs) {
    await lab.generate("Overlap", size, "1e8");
    await lab.playFlatOut();
  }
  for (let fifth = 1; fifth <= 5; fifth++) {
    await sleep((minutes * 60_000) / 5);
    for (const [size, lab] of labs) {
      row(
        `${size.toLocaleString("en")} points, ${(fifth * minutes) / 5} min of Play (${await lab.step()})`,
        await lab.megabytes(),
      );
    }
  }
}

/** @param {Open} open */
async function load(open) {
  const { bodies, page } = await open();
  const row = table("First load", "part", "KB gzipped");
  /** @type {(wanted: (url: string) => boolean) => number} */
  const size = (wanted) =>
    bodies.filter(([url]) => wanted(url)).reduce((sum, [, body]) => sum + gzipSync(body).length / 1000, 0);
  await page.keyboard.press("Shift");
  await sleep(5000);
  /** @type {[name: string, pattern: RegExp][]} */
  const later = [
    ["KaTeX and its fonts", /katex/i],
    ["the rest of the module", /rest-/],
    ["the worker's module", /smolab_bg/],
  ];
  row(
    "before the first click works",
    size((url) => later.every(([, pattern]) => !pattern.test(url))),
  );
  for (const [name, pattern] of later)
    row(
      `then ${name}`,
      size((url) => pattern.test(url)),
    );
}

/** @param {string[]} wanted names of parts; none means all */
export async function bench(wanted) {
  await buildSite();
  installBrowser();
  const { chromium } = await import("@playwright/test");
  const server = spawn(process.execPath, ["bin/smolab.mjs", "--port", "0"], { cwd: root });
  const url = String((await once(server.stdout, "data"))[0]).match(/http\S+/)?.[0] ?? "";
  const browser = await chromium.launch(launchOptions);
  /** @type {Open} */
  const open = async (keepOthers) => {
    for (const context of keepOthers ? [] : browser.contexts()) await context.close();
    return PageDriver.open(browser, url);
  };
  try {
    for (const part of [frames, drags, clicks, actions, memory, load]) {
      if (wanted.length === 0 || wanted.includes(part.name)) await part(open);
    }
  } finally {
    await browser.close();
    server.kill();
  }
}
