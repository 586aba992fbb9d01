// The page's frame: the first screen, its terms and settings, Present, the phone, and the size of the first load.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { driver, expect, test } from "./lab";

const CONTROLS = "button, input, select, textarea, summary, a[href]";
const LI_HANG = { x1: [3, 4, 1], x2: [3, 3, 1], y: [1, 1, -1], c: "inf" };

/** Every box and table cell whose text does not fit it. */
const cutOff = (page) =>
  page
    .locator("input.number, .panel td, .numbers")
    .evaluateAll((all) => all.filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.value ?? e.textContent));

test("the first screen says what it is, with at most 30 controls and the plot dominant", async ({ lab, page }) => {
  expect(await page.locator(CONTROLS).filter({ visible: true }).count()).toBeLessThanOrEqual(30);
  await expect(page.getByRole("banner")).toContainText("support vector machine");
  for (const name of ["Step", "Back", "Play", "Solve", "Reset", "Clear", "Examples", "Share", "Learn"])
    await expect(page.getByRole("button", { name, exact: true })).toBeInViewport();
  for (const name of ["Class +1", "Class −1"]) await expect(page.getByRole("radio", { name })).toBeInViewport();
  await expect(page.getByLabel("Open file")).toBeAttached();
  const { width, height } = await lab.plot.boundingBox();
  expect((width * height) / (1366 * 768)).toBeGreaterThan(0.4);
  await lab.says(/best line for this C[\s\S]*misclassified 0/);
});

/** Keeps the page from fetching the rest of its module ahead of need. */
const withoutPrefetch = (page) =>
  page.addInitScript(() => {
    const original = fetch;
    window.fetch = (url, options) => (/rest-/.test(url) ? new Promise(() => {}) : original(url, options));
  });

test("the rest of the module is not needed to step, and comes when it is", async ({ page, site, faults: _ }) => {
  await withoutPrefetch(page);
  const requests = [];
  page.on("request", (request) => /rest-/.test(request.url()) && requests.push(request.url()));
  await page.goto(site);
  const lab = driver(page);
  for (const name of ["Reset", "Step", "Solve"]) await lab.press(name);
  await lab.says("Optimal");
  expect(requests).toEqual([]);
  await lab.example("Moons");
  await lab.topic("Gram matrix");
  await lab.says("Optimal");
  expect(requests).toHaveLength(1);
});

test("the first load is at most 750 KB gzipped", async ({ page, site, faults: _ }) => {
  await withoutPrefetch(page);
  const sizes = [];
  let modules = 0;
  page.on("response", (response) => {
    // The second module is the worker's, which is fetched some time after the page works.
    if (response.url().endsWith(".wasm") && modules++ > 0) return;
    if (response.url().startsWith(site)) sizes.push(response.body().then((body) => gzipSync(body).length));
  });
  await page.goto(site);
  await driver(page).says("Optimal");
  await page.waitForLoadState("networkidle");
  expect(sizes.length, "the page, its script, styles, module and typeface").toBeGreaterThanOrEqual(5);
  expect((await Promise.all(sizes)).reduce((sum, size) => sum + size)).toBeLessThanOrEqual(750_000);
  expect(await page.evaluate(() => [...document.fonts].some((font) => font.status === "loaded"))).toBe(true);
});

test("terms explain themselves on hover and on focus", async ({ lab, page }) => {
  const definition = page.getByRole("tooltip");
  const term = (text) => page.getByRole("term").filter({ hasText: text }).first();
  await term(/^C$/).hover();
  await expect(definition).toContainText("price");
  await page.keyboard.press("Escape");
  await expect(definition).toHaveCount(0);
  await lab.example("Moons");
  await lab.press("Reset");
  await lab.press("Step");
  const explains = async (terms) => {
    for (const [text, meaning] of terms) {
      await term(text).focus();
      await expect(definition).toContainText(meaning);
      await expect(definition).toBeInViewport({ ratio: 1 });
    }
  };
  await explains([
    [/^γ$/, "influence"],
    [/^E/, "signed error"],
    [/^η/, "squared distance"],
    [/^α/, "pushes"],
  ]);
  await lab.topic("Progress");
  await explains([
    ["primal", "cost"],
    ["dual", "never exceeds"],
    ["gap", "primal minus dual"],
  ]);
});

test("an example opens on what to notice, until its points change", async ({ lab, page }) => {
  const note = page.locator(".note");
  await lab.example("Spirals");
  await expect(note).toContainText("The harder the shape");
  await expect(page.getByRole("tabpanel")).not.toContainText("jump");
  await lab.type("Value of C", "3");
  await page.reload();
  await expect(note).toContainText("The harder the shape");
  await lab.click([60, 200]);
  await expect(note).toHaveCount(0);
});

test("C and γ slide by ratios, one drag is one undo, and no value is cut off", async ({ lab, page }) => {
  await lab.example("Moons");
  for (const [stop, c] of [
    [0, 0.01],
    [10, 0.1],
    [15, 0.3],
    [50, 1000],
    ["max", "inf"],
    [20, 1],
  ]) {
    await lab.slide("C, up to", stop);
    await expect.poll(async () => (await lab.scene()).c).toBe(c);
  }
  const box = await page.getByRole("slider", { name: "γ" }).boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width, box.y + box.height / 2, { steps: 6 });
  await page.mouse.up();
  expect((await lab.scene()).kernel.gamma).toBe(100);
  await lab.press("Undo");
  expect((await lab.scene()).kernel.gamma).toBe(0.5);
  await lab.type("γ", "0.00005");
  await lab.type("Value of C", "100000");
  await expect(page.getByLabel("γ", { exact: true })).toHaveValue("0.00005");
  expect(await cutOff(page)).toEqual([]);
  await lab.type("Value of C", "123456789.5");
  expect(await cutOff(page)).toEqual([]);
});

test("the press that closes a menu adds no point", async ({ lab, page }) => {
  await page.getByRole("button", { name: "More tools" }).click();
  await lab.click([700, 100]);
  await expect(page.getByRole("button", { name: "Spray" })).toHaveCount(0);
  expect((await lab.scene()).y).toHaveLength(10);
});

test("scenes of the first release open on the matching topic, and a link keeps the topic", async ({ lab, page }) => {
  const former = {
    points: ["Step", "points"],
    derivation: ["Theory", "derivation"],
    compare: ["Step", "rules"],
    step: ["Step", "pair"],
  };
  const isOpen = async ([tab, topic]) => {
    await expect(page.getByRole("tab", { selected: true })).toHaveText(tab);
    await expect(page.getByLabel("Topic", { exact: true })).toHaveValue(topic);
  };
  for (const [panel, place] of Object.entries(former)) {
    await lab.open({ ...LI_HANG, version: 1, view: { panel } });
    await isOpen(place);
  }
  await lab.topic("A second opinion");
  const link = await lab.link();
  await lab.topic("Progress");
  await page.goto(link);
  await isOpen(["Theory", "qp"]);
});

for (const [width, height] of [
  [1366, 768],
  [1024, 768],
  [1920, 1080],
]) {
  test(`a clicker alone gets through a step in Present at ${width}×${height}`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height });
    await lab.example("Overlap");
    await lab.press("Present");
    await page.keyboard.press("PageDown");
    await lab.says("Step 0");
    for (let press = 0; press < 15; press++) {
      await page.keyboard.press("PageDown");
      await expect(page.locator(".part .count")).toHaveText(`${(press % 5) + 1}/5`);
      await expect(page.locator(".part .katex").first()).toBeVisible();
      const figure = await page.locator(".panel canvas").boundingBox();
      expect(Math.min(figure.width / width, figure.height / height)).toBeGreaterThan(0.3);
      const hidden = (e) => Math.max(e.scrollHeight - e.clientHeight, e.scrollWidth - e.clientWidth);
      for (const part of [".panel", ".status"]) expect(await page.locator(part).evaluate(hidden), part).toBeLessThan(3);
    }
    await expect(page.locator(".transport")).toHaveCSS("opacity", "0");
    await page.mouse.move(300, 300);
    await expect(page.locator(".transport")).toHaveCSS("opacity", "1");
    await lab.press("Panels");
    await expect(page.getByRole("tabpanel")).toHaveCount(0);
    await lab.press("Leave");
    await expect(page.locator(".twins")).toBeVisible();
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("the plot and Step stay beside the explanation, and every target is 44 px", async ({ lab, page }) => {
    const small = () =>
      page.locator(CONTROLS).evaluateAll((all) =>
        all
          .map((e) => [e.ariaLabel ?? e.textContent, (e.closest("label") ?? e).getBoundingClientRect()])
          .filter(([, box]) => box.width > 0 && Math.min(box.width, box.height) < 43.5)
          .map(([name]) => name),
      );
    await lab.press("Back");
    await expect(page.locator(".sentence")).toBeInViewport({ ratio: 1 });
    await lab.everyTopic(async (title) => {
      await page.locator(".drawer").evaluate((drawer) => drawer.scrollTo(0, drawer.scrollHeight));
      await expect(lab.plot).toBeInViewport({ ratio: 0.99 });
      await expect(page.getByRole("button", { name: "Step", exact: true })).toBeInViewport({ ratio: 1 });
      expect(await small(), title).toEqual([]);
    });
    for (const name of ["More", "More tools", "Options", "Examples", "Share"]) {
      await page.getByRole("button", { name, exact: true }).tap();
      expect(await small(), name).toEqual([]);
      await page.keyboard.press("Escape");
    }
  });

  test("a term answers a tap, Snap is on whole numbers, and the table cuts nothing off", async ({ lab, page }) => {
    await page.getByRole("term").filter({ hasText: "support vectors" }).tap();
    await expect(page.getByRole("tooltip")).toContainText("hold the boundary");
    await lab.press("Clear");
    await lab.press("Snap");
    for (let k = 0; k < 6; k++) await lab.plot.tap({ position: { x: 50 + 47 * k, y: 120 + 39 * k } });
    const { x1, x2 } = await lab.scene();
    expect([...x1, ...x2].every(Number.isInteger) && x1.some((x) => x % 2) && x1.some((x) => !(x % 2))).toBe(true);
    await lab.open(readFileSync("tests/cases/unscaled.json"));
    await lab.topic("Every point");
    expect(await cutOff(page)).toEqual([]);
  });
});
