// A seeded stream of everything a user can do, in three browser engines: every task, panel, dialog and lesson, with
// reloads, second tabs, links and double clicks. SMOLAB_ACTIONS sets its length and SMOLAB_SEED its seed.

import { ENGINES, verbsOf } from "./engines";
import { expect, test } from "./lab";
import { truthOf } from "./truth";

const ACTIONS = Number(process.env.SMOLAB_ACTIONS ?? 200);
const LESSONS = [..."123456789", "10", "11", "12", "questions", "lecture", "homework", "contents"];

/** Runs in the page: uses one of the controls on show, within `scope` if that has any, and says which. */
function useControl([scope, which, how, times]) {
  // These leave the page, delete saved work on purpose, or make a scene too large to check at every action.
  const BARRED = /^(PNG|SVG|Size|Print|Copy|Delete (?!card)|Save|Present|中文)|CSV|scikit|Worksheet|Answer key|LaTeX/;
  const name = (control) => (control.getAttribute("aria-label") ?? control.textContent).trim();
  const within = (root) =>
    [...(root?.querySelectorAll("button, select, textarea, input:not([type=file])") ?? [])].filter(
      (control) =>
        control.getClientRects().length > 0 && !control.disabled && !control.readOnly && !BARRED.test(name(control)),
    );
  const dialog = document.querySelector("dialog[open]");
  const roots = dialog ? [dialog] : [document.querySelector(scope), document.body];
  const controls = roots.map(within).find((found) => found.length > 0);
  const control = controls[which % controls.length];
  const texts = ["0.5", "2", "10", "1/3", "0.01", "0", "-1", "x"];
  if (control.matches("select")) control.selectedIndex = how % control.length;
  else if (control.matches("[type=range]"))
    control.value = Number(control.min) + (how % (control.max - control.min + 1));
  else if (control.matches("[type=text], textarea")) control.value = texts[how % texts.length];
  else {
    for (let k = 0; k < times; k++) control.click();
    return name(control);
  }
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  return `${name(control)} = ${control.value}`;
}

/** Runs in the page: what is on screen and what would be saved, read in one go so that Play cannot come between. */
function look() {
  const plot = document.querySelector("canvas.plot");
  if (!plot) return null;
  if (!window.faults) {
    window.faults = [];
    addEventListener("error", ({ message }) => window.faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) =>
      window.faults.push(String(reason?.stack ?? JSON.stringify(reason))),
    );
  }
  dispatchEvent(new Event("pagehide"));
  const { left, top, width, height } = plot.getBoundingClientRect();
  const inLesson = /lesson=(?!contents|edit)/.test(location.hash);
  // The address names a lesson before the lessons have been fetched.
  if (inLesson && !document.querySelector(".lesson > *, [role=alert]:not([hidden])")) return null;
  const text = inLesson ? JSON.parse(sessionStorage["smolab.card"] ?? "[]")[2] : sessionStorage["smolab.scene"];
  const words = document.getElementById("app").textContent;
  return {
    box: [left, top, width, height],
    faults: [...window.faults, ...(words.match(/internal error|undefined|NaN|\[object/g) ?? [])],
    badFormulas: document.querySelectorAll(".katex-error").length,
    numbers: document.querySelector(".numbers")?.textContent ?? "",
    isStill: !document.querySelector(".transport .primary")?.textContent.includes("Pause") && !/Solving/.test(words),
    hasDialog: document.querySelector("dialog[open]") !== null,
    link: document.querySelector("dialog[open] input[aria-label=Link]")?.value,
    inLesson,
    scene: text && JSON.parse(text),
    work: JSON.parse(sessionStorage["smolab.work"] ?? "{}").work,
  };
}

/** Runs in the page: the texts of the saved scenes, once the database has answered. */
function readShelf() {
  const shelf = window.shelf;
  const opening = indexedDB.open("smolab");
  opening.onsuccess = () => {
    const all = opening.result.transaction("v1").objectStore("v1").getAll();
    all.onsuccess = () => {
      window.shelf = all.result.filter((record) => typeof record === "string");
      opening.result.close();
    };
  };
  return shelf ?? [];
}

/** Long enough for a frame or two. */
const pause = () => new Promise((resume) => setTimeout(resume, 40));

const pointsOf = ({ x1, x2, y }) => JSON.stringify([x1, x2, y]);

/** A number of the status line, and half a unit of its last digit. */
function shown(text) {
  const [top, bottom] = text.replaceAll("−", "-").split("/").map(Number);
  return bottom ? [top / bottom, 1e-7 * Math.abs(top / bottom)] : [top, 5.01e-4 * Math.abs(top)];
}

function expectTrue({ numbers, scene }, where) {
  const truth = truthOf(scene);
  if (numbers.includes("Optimal")) expect(truth.violation, where).toBeLessThan(1.01e-3);
  const NUMBER = "(−?[\\d.]+(?:/\\d+|e−?\\d+)?)";
  for (const [pattern, values] of [
    [`margin ${NUMBER}`, [truth.margin]],
    [`w = \\(${NUMBER}, ${NUMBER}\\)`, truth.w],
    [`b = ${NUMBER}`, [truth.b]],
  ]) {
    for (const [k, text] of (numbers.match(pattern)?.slice(1) ?? []).entries()) {
      const [value, leeway] = shown(text);
      expect(Math.abs(value - values[k]), `${pattern} in "${numbers}" ${where}`).toBeLessThan(leeway + 1e-6);
    }
  }
  const wrong = Number(numbers.match(/misclassified (\d+)/)?.[1]);
  if (truth.wrong && wrong >= 0)
    expect(wrong >= truth.wrong[0] && wrong <= truth.wrong[1], `${numbers} ${where}`).toBe(true);
}

async function rehearse(browser, site, seed) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const any = (choices) => choices[below(choices.length)];
  const settled = async (tab) => {
    for (const deadline = Date.now() + 60_000; ; await pause()) {
      // A page that is loading has nothing to show, or no script to run.
      const seen = await tab.evaluate(look).catch(() => null);
      if (seen) return seen;
      expect(Date.now(), "the page has started").toBeLessThan(deadline);
    }
  };
  await browser.goto(`${site}#lang=en`);
  let now = await settled(browser);

  // A coarse lattice of places, so that presses often land on points.
  const place = () => [0, 1].map((k) => Math.round(now.box[k] + (now.box[k + 2] * (2 + below(7))) / 10));
  const use = (scope) => () => browser.evaluate(useControl, [scope, below(1000), below(1000), any([1, 1, 1, 2])]);
  const key = (key, ctrlKey = false) =>
    browser.evaluate(
      (init) => void document.body.dispatchEvent(new KeyboardEvent("keydown", { ...init, bubbles: true })),
      { key, ctrlKey },
    );
  const onPlot = (action) => () => (now.hasDialog ? use("dialog")() : action().then(() => "plot"));
  const showsTheSame = async (tab, what) => {
    const same = ({ scene, numbers }) => [scene && pointsOf(scene), now.isStill && numbers];
    await expect.poll(async () => same(await settled(tab)), { message: what }).toEqual(same(now));
  };
  const moves = [
    ...Array(3).fill(onPlot(() => browser.click(...place()))),
    onPlot(() => browser.drag(place(), place())),
    onPlot(async () => {
      const at = place();
      for (const _ of [1, 2]) await browser.click(...at);
    }),
    ...[
      ".toolbar",
      ".transport",
      ".transport",
      ".settings",
      ".settings",
      "[role=tablist]",
      ".topics",
      ".panel",
      ".panel",
    ].map(use),
    ...[".lesson", ".lesson", ".menu:has([aria-expanded=true])"].map(use),
    () => key(any(["s", "s", "z", "y"]), below(2) === 0).then(() => "key"),
    () =>
      any([
        use(".places"),
        use(".places"),
        () => browser.goto(`${site}#lang=en&lesson=${any(LESSONS)}&card=${1 + below(4)}`).then(() => "lesson"),
        async () => {
          await browser.reload();
          await showsTheSame(browser, "a reload");
          return "reload";
        },
        async () => {
          if (now.inLesson || now.hasDialog) return "no link";
          await browser.evaluate(() =>
            [...document.querySelectorAll(".places button")].find((button) => button.textContent === "Share").click(),
          );
          await expect.poll(async () => (await settled(browser)).link).toBeTruthy();
          now = await settled(browser);
          await browser.inSecondTab(async (tab) => {
            await tab.goto(now.link.replace("#", "#lang=en&"));
            if (now.link.includes("scene=")) await showsTheSame(tab, "a link");
          });
          return "link";
        },
      ])(),
    // Dialogs and lessons would otherwise take most of the run.
    () =>
      browser.evaluate(
        () => void document.querySelector("dialog[open] [aria-label=Close], [aria-label='Leave the lesson']")?.click(),
      ),
  ];

  const [trail, latest] = [[], new Map()];
  let checked = 0;
  for (let k = 0; k < ACTIONS; k++) {
    trail.push(await any(moves)());
    await pause();
    now = await settled(browser);
    const where = `at action ${k} of seed ${seed}, after ${trail.slice(-8).join(" | ")}`;
    expect([now.faults, now.badFormulas], where).toEqual([[], 0]);
    if (!now.inLesson && now.work?.kind === "scene") latest.set(now.work.line, now.scene);
    if (!/b = /.test(now.numbers) || !now.scene?.run || !now.isStill) continue;
    expectTrue(now, where);
    checked++;
  }
  expect(checked).toBeGreaterThan(ACTIONS / 10);
  const mine = [...latest.values()].filter(({ x1 }) => x1.length > 0).map(pointsOf);
  const kept = async () => (await browser.evaluate(readShelf)).map((text) => pointsOf(JSON.parse(text)));
  await expect.poll(kept, { message: "every edited scene is kept" }).toEqual(expect.arrayContaining(mine));
}

for (const [offset, name] of ["Chromium", ...Object.keys(ENGINES)].entries()) {
  test(`random use in ${name} loses nothing, raises no error and shows only true numbers`, async ({
    page,
    context,
    site,
    faults: _,
  }) => {
    test.setTimeout(120_000 + 2000 * ACTIONS);
    const browser = name === "Chromium" ? verbsOf(page, () => context.newPage()) : await ENGINES[name]();
    test.skip(!browser, `${name} is not installed`);
    try {
      await rehearse(browser, site, Number(process.env.SMOLAB_SEED ?? 1) + offset);
    } finally {
      await browser.close();
    }
  });
}
