// Every card of every built-in lesson, in both languages: first wrongly, then rightly.

import { driver, expect, test } from "./lab";
import { student } from "./lessons";

const between = (a, b, share) => a.map((x, k) => x + share * (b[k] - x));
/** Types into the box of C, γ or ε. */
const set = (name, value) => async (lab) => {
  await lab.page.locator(".settings").getByRole("textbox", { name }).fill(value);
  await lab.page.keyboard.press("Enter");
};
const kernel = (value) => (lab) => lab.page.locator(".settings select").last().selectOption(value);
const key =
  (name, times = 1) =>
  async (lab) => {
    await lab.page.evaluate(() => document.activeElement.blur());
    for (let k = 0; k < times; k++) await lab.page.keyboard.press(name);
  };
const drag = (point, towards, share) => async (lab, me) => {
  const from = await me.find(point);
  await lab.drag(from, between(from, await me.find(towards), share));
};
const add = (from, towards, share) => async (lab, me) =>
  lab.click(between(await me.find(from), await me.find(towards), share));
const click =
  (...points) =>
  (_, me) =>
    me.click(...points);
const inTurn =
  (...actions) =>
  async (lab, me) => {
    for (const action of actions) await action(lab, me);
  };
const undo = key("Control+z");

/** The line starts through (3.125, 3.5) at 105°. The widest passes through (3, 3) at 135°. */
async function drawWidestLine(lab, me) {
  const [[left, bottom], [right]] = [await me.find(7), await me.find(1)];
  const pixel = (x, y) => [left + ((x - 1) * (right - left)) / 3, bottom - ((y - 1) * (right - left)) / 3];
  await lab.drag(pixel(3.125, 3.5), pixel(3, 3));
  await lab.page.locator(".nudges button").first().focus();
  for (let turns = 0; turns < 12; turns++) await lab.page.keyboard.press("Shift+ArrowLeft");
}

const raisePoints = (lab) => lab.page.getByRole("button", { name: /^(Lift|升起)$/ }).click();
const takeBestCell = (lab) => lab.page.getByRole("button", { name: /^(Use it|采用)$/ }).click();

/**
 * The answers, worked out by hand and not by the solver: the right option, the numbers, or the points. For something to
 * do, an attempt that falls short and one that succeeds. A card that asks nothing has none.
 */
const ANSWERS = {
  1: [0, { short: add(1, 5, 0.2), full: add(1, 6, 0.2) }, ["2"], ["5/2"]],
  2: [1, { short: async () => {}, full: drawWidestLine }, ["4"], 1],
  3: [
    1,
    { short: drag(1, 2, 0.3), full: drag(1, 7, 0.45) },
    { short: inTurn(click(1), undo), full: click(8, 7, 4, 3, 2) },
    { points: [4, 8, 9], stray: 1 },
  ],
  4: [
    { short: add(2, 3, 0.5), full: add(5, 6, 0.5) },
    ["1.5"],
    0,
    { short: set("C", "0.1"), full: (lab) => lab.slide(/^C/, "max") },
  ],
  5: [["0"], { short: drag(3, 5, 0.4), full: drag(3, 7, 0.9) }, ["5/4"]],
  6: [["1/4"], { points: [2], stray: 1 }, ["2/5", "0.8"], ["5/2"], ["0.25"], ["3/2"]],
  7: [2, { points: [3, 5], stray: 7 }, 1, { short: key("ArrowRight"), full: key(" ") }],
  8: [1, { short: click(1, 2), full: click(1, 5) }, ["0"], { short: key("ArrowRight"), full: key(" ") }],
  9: [["-1", "1"], ["2"], ["1"], ["0", "1/2", "1/2"], ["1", "1/2", "1", "1", "1/2"]],
  10: [1, { short: async () => {}, full: raisePoints }, ["4"], { short: async () => {}, full: kernel("rbf") }],
  11: [
    { short: set("γ", "0.1"), full: (lab) => lab.slide(/^γ/, "max") },
    1,
    { short: set("γ", "50"), full: set("γ", "0.5") },
    { short: async () => {}, full: takeBestCell },
  ],
  12: [["6"], 0, { short: set("ε", "0.01"), full: set("ε", "1") }],
  questions: Array(6).fill(undefined),
  lecture: [
    ...Array(5).fill(undefined),
    { short: inTurn(click(2, 4), key("r")), full: click(1, 5, 3, 5) },
    ...Array(4).fill(undefined),
  ],
  homework: [
    ["1/2", "1/2", "-2"],
    ["2", "0", "1/2", "1/2", "1/2"],
    { short: inTurn(click(2, 4, 1, 5), key("r")), full: click(1, 5, 3, 5) },
    { points: [1, 4], stray: 2 },
    { short: set("C", "0.01"), full: set("C", "1") },
    { short: async () => {}, full: kernel("rbf") },
  ],
};

/** Every number was filled in, every formula typeset, and no word is left in the other language. */
async function expectWhole(me, language) {
  const text = await me.region.innerText();
  expect(text).not.toMatch(/\[\[|—|\$|\*\*|undefined|NaN/);
  await expect(me.region.locator(".katex-error")).toHaveCount(0);
  expect(text).not.toMatch(language === "zh" ? /\b[a-z]{3,} [a-z]{3,}\b/ : /\p{Script=Han}/u);
}

async function answer(lab, me, card, right, language) {
  const isWrong = async () => {
    await expect(me.reason).toBeVisible();
    await expect(me.reason).not.toContainText(/^(Not that|不对，再看看图)/);
    await expect(me.button("skip")).toBeVisible();
    await expectWhole(me, language);
  };
  if (typeof right === "number") {
    for (const place of card.goal.options.keys()) {
      if (place === right) continue;
      await me.choose(place);
      await isWrong();
    }
    await me.choose(right);
  } else if (Array.isArray(right)) {
    for (const place of right.keys()) {
      await me.type(right.with(place, "77"));
      await isWrong();
    }
    await me.type(right);
  } else if (right.points) {
    await me.click(right.stray);
    await me.press("check");
    await isWrong();
    await me.click(right.stray, ...right.points);
    await me.press("check");
  } else {
    await right.short(lab, me);
    await lab.frames();
    await expect(me.button("skip")).toBeVisible();
    await expectWhole(me, language);
    await right.full(lab, me);
  }
  // Play takes up to 30 s.
  await expect(me.region.locator(".reply.is-right")).toBeVisible({ timeout: 60_000 });
}

for (const language of ["en", "zh"]) {
  for (const [name, answers] of Object.entries(ANSWERS)) {
    test(`lesson ${name} in ${language}`, async ({ page, site, faults: _ }) => {
      await page.goto(`${site}#lang=${language}&lesson=${name}`);
      const lab = driver(page);
      const me = student(lab);
      const { cards } = await me.file();
      expect(cards.map(({ goal }) => goal !== undefined)).toEqual(answers.map((right) => right !== undefined));
      for (const [place, card] of cards.entries()) {
        await test.step(`card ${place + 1}`, async () => {
          await expect(me.region).toContainText(`${place + 1}/${cards.length}`);
          for (const [shown] of (card.hints ?? []).entries()) {
            await expect(me.region.locator(".hint")).toHaveCount(shown);
            await me.press("hint");
          }
          await expectWhole(me, language);
          if (card.goal) await answer(lab, me, card, answers[place], language);
          await expectWhole(me, language);
          await me.press("next");
        });
      }
      await expect(me.region.locator("li .right")).toHaveCount(cards.filter(({ goal }) => goal).length);
      await expectWhole(me, language);
    });
  }
}
