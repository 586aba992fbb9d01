// Every scene that was edited or imported is listed once, in its latest state, until it is deleted.

import { readFileSync } from "node:fs";
import { driver, expect, test } from "./lab";

const count = async (lab) => (await lab.scene()).y.length;
const table = (size) => Array.from({ length: size }, (_, k) => `${k % 5},${k / 4},${k % 2}`).join("\n");

async function load(lab, size) {
  await lab.open(table(size));
  await expect.poll(() => count(lab)).toBe(size);
}

let clicks = 0;
/** Alt adds a point even where there is one. */
async function add(lab, points = 1) {
  for (let k = 0; k < points; k++, clicks++) {
    await lab.click([80 + 23 * (clicks % 19), 90 + 29 * (clicks % 7)], { modifiers: ["Alt"] });
  }
}

async function newTab(context, site) {
  const lab = driver(await context.newPage());
  await lab.page.goto(site);
  await lab.plot.waitFor();
  return lab;
}

const entry = (lab, size) => lab.page.locator(".works li").filter({ hasText: new RegExp(`^${size} points`) });

async function expectListed(lab, sizes, why = "") {
  await lab.press("Examples");
  // The list is read in the same turn as this, so an empty one is not just late.
  await lab.page.evaluate(() => indexedDB.databases());
  await lab.frames();
  const listed = async () =>
    (await lab.page.locator(".works li").allInnerTexts()).map((text) => Number.parseInt(text, 10));
  const order = (a, b) => a - b;
  await expect.poll(async () => (await listed()).sort(order), why).toEqual([...sizes].sort(order));
  await lab.press("Close");
}

async function reopen(lab, size) {
  await lab.press("Examples");
  await entry(lab, size).getByRole("button").first().click();
  await expect(lab.page.getByRole("dialog")).toHaveCount(0);
}

async function discard(lab, size) {
  await lab.press("Examples");
  lab.page.once("dialog", (question) => question.accept());
  await entry(lab, size).getByRole("button", { name: "Delete" }).click();
  await expect(entry(lab, size)).toHaveCount(0);
  await lab.press("Close");
}

async function reload(lab) {
  await lab.page.reload();
  await lab.plot.waitFor();
}

/** Opens the page on a database that holds these keys and values. */
async function visitWith(page, site, entries) {
  await page.route(`${site}blank`, (route) =>
    route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
  );
  await page.goto(`${site}blank`);
  await page.evaluate(
    (entries) =>
      new Promise((done) => {
        const opening = indexedDB.open("smolab");
        opening.onupgradeneeded = () => {
          const store = opening.result.createObjectStore("v1");
          for (const [key, value] of entries) store.put(value, key);
        };
        opening.onsuccess = () => done(opening.result.close());
      }),
    entries,
  );
  await page.goto(site);
}

test("a version-1 autosave is restored", async ({ page, site, faults: _ }) => {
  const saved = JSON.parse(readFileSync("tests/frozen/autosave-v1.json", "utf8"));
  await visitWith(page, site, [
    [`work:${saved.work.id}`, saved.work],
    [`scene:${saved.work.id}`, saved.scene],
  ]);
  await driver(page).says("Step 1");
  expect(await driver(page).scene()).toMatchObject({
    ...JSON.parse(saved.scene),
    version: 2,
    view: { ...JSON.parse(saved.scene).view, panel: "step", topic: "points" },
  });
});

test("a frozen version-2 autosave is restored and listed", async ({ page, site, faults: _ }) => {
  const entries = Object.entries(JSON.parse(readFileSync("tests/frozen/autosave-v2.json", "utf8")));
  await visitWith(page, site, entries);
  const lab = driver(page);
  await lab.says("Optimal");
  expect(await lab.scene()).toMatchObject(JSON.parse(entries[1][1]));
  await expectListed(lab, [4]);
});

test("a second tab that only looks hides nothing", async ({ lab, context, site }) => {
  await load(lab, 6);
  const second = await newTab(context, site);
  expect(await count(second)).toBe(6);
  await second.page.close({ runBeforeUnload: true });
  await add(lab, 8);
  await lab.example("Moons");
  await expectListed(lab, [14]);
});

test("undoing across scenes keeps each of them once", async ({ lab }) => {
  await add(lab);
  await load(lab, 6);
  await reopen(lab, 11);
  await lab.press("Undo");
  await reload(lab);
  expect(await count(lab)).toBe(6);
  await expectListed(lab, [11, 6]);
});

test("a deleted scene stays deleted while it is only looked at", async ({ lab, page, context, site }) => {
  await add(lab);
  await discard(lab, 11);
  for (const key of ["+", "ArrowLeft"]) await page.keyboard.press(key);
  await expectListed(lab, []);
  await reload(lab);
  await expectListed(lab, []);
  expect(await count(await newTab(context, site))).toBe(10);
});

test("the browser is asked to keep the work", async ({ lab, page }) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => {
      document.title = "asked";
    };
  });
  await add(lab);
  await expect(page).toHaveTitle("asked");
});

test("the first release's hidden records come back if they hold later work", async ({ page, site, faults: _ }) => {
  const { scene } = JSON.parse(readFileSync("tests/frozen/autosave-v1.json", "utf8"));
  const record = (begun, time, points, shift, parent = undefined) => {
    const x = Array.from({ length: points }, (_, k) => k + shift);
    const text = JSON.stringify({
      ...JSON.parse(scene),
      x1: x,
      x2: x,
      y: x.map((_, k) => (k % 2) * 2 - 1),
      run: undefined,
    });
    return [{ id: `${begun.toString(36)}-a`, parent: parent?.[0].id, time, points, edited: true }, text];
  };
  const [outrun, continued, undone] = [record(100, 900, 14, 0), record(101, 200, 3, 50), record(102, 200, 9, 100)];
  const records = [
    ...[outrun, record(300, 300, 6, 0, outrun)],
    ...[continued, record(301, 400, 4, 50, continued)],
    ...[undone, record(103, 250, 7, 200), record(302, 400, 7, 200, undone)],
  ];
  const entries = records.flatMap(([work, text]) => [
    [`work:${work.id}`, work],
    [`scene:${work.id}`, text],
  ]);
  await visitWith(page, site, entries);
  await expectListed(driver(page), [14, 6, 4, 9, 7]);
});

// The model knows a state by its piece of work and its count of points. SMOLAB_SEED chooses another stream.
test("a model of tabs, edits, undos, deletes and reloads agrees with the list", async ({ lab, context, site }) => {
  test.setTimeout(300_000);
  let seed = Number(process.env.SMOLAB_SEED ?? 7);
  const any = (choices) => {
    seed = (seed * 48271) % 2147483647;
    return choices[seed % choices.length];
  };
  const listed = new Set();
  let [imports, story] = [0, []];
  // A state is an object, so that two tabs' edits of one state differ. `scene` tells one opening from another.
  const tabs = [];
  const show = (tab, state, scene = {}) => {
    tab.past.push(tab.now);
    [tab.now, tab.future] = [{ state, scene }, []];
  };
  const replace = (before, after) => {
    listed.delete(before);
    listed.add(after);
  };
  const travel = async (tab, from, to, key) => {
    if (tab[from].length === 0) return;
    const before = tab.now;
    tab[to].push(before);
    tab.now = tab[from].pop();
    if (tab.now.scene === before.scene) replace(before.state, tab.now.state);
    await tab.lab.page.keyboard.press(key);
  };
  const unambiguous = () => [...listed].filter((a) => [...listed].every((b) => a === b || a.size !== b.size));
  const moves = {
    async edit(tab) {
      const before = tab.now;
      show(tab, { size: before.state.size + 1 }, before.scene);
      replace(before.state, tab.now.state);
      await add(tab.lab);
    },
    async import(tab) {
      show(tab, { size: 20 * ++imports });
      listed.add(tab.now.state);
      await load(tab.lab, tab.now.state.size);
    },
    undo: (tab) => travel(tab, "past", "future", "Control+z"),
    redo: (tab) => travel(tab, "future", "past", "Control+y"),
    async reopen(tab, state = any(unambiguous())) {
      if (!state) return;
      show(tab, state);
      await reopen(tab.lab, state.size);
    },
    async delete(tab, state = any(unambiguous())) {
      if (listed.delete(state)) await discard(tab.lab, state.size);
    },
    async reload(tab) {
      [tab.past, tab.future] = [[], []];
      await reload(tab.lab);
    },
    zoom: (tab) => tab.lab.page.keyboard.press("-"),
  };
  await load(lab, 6);
  const first = { size: 6 };
  listed.add(first);
  await reload(lab);
  for (const each of [lab, await newTab(context, site), await newTab(context, site)]) {
    tabs.push({ lab: each, now: { state: first, scene: {} }, past: [], future: [] });
  }
  for (let k = 0; k < 45; k++) {
    const [tab, name] = [any(tabs), any([...Object.keys(moves), "edit", "edit", "undo", "undo", "reopen"])];
    story = [...story, `${tabs.indexOf(tab)} ${name}`];
    await tab.lab.page.bringToFront();
    await moves[name](tab);
    await expect.poll(() => count(tab.lab), story.join(", ")).toBe(tab.now.state.size);
    const sizes = [...listed].map(({ size }) => size);
    if (k % 5 === 4) await expectListed(tab.lab, sizes, story.join(", "));
  }
});
