// The Test panel.

import { expect, test } from "./lab";

const panel = (lab) => lab.page.getByRole("tabpanel");
const filled = (lab) => expect(panel(lab)).toContainText("Best: C =", { timeout: 60_000 });
const pixels = (lab) => lab.frames().then(() => lab.plot.evaluate((canvas) => canvas.toDataURL()));

/** Moves the pointer along the row of C = 10 until the map reads out this γ. */
async function pointAt(lab, gamma) {
  const { x, y, width, height } = await lab.page.locator("canvas.map").boundingBox();
  const reading = () => lab.page.locator(".map-reading").textContent();
  for (let down = 50; down < height && !(await reading()).startsWith("C = 10,"); down += 9) {
    await lab.page.mouse.move(x + 70, y + down);
  }
  const { value } = await lab.page.evaluate(() => ({ value: window.pointerY }));
  for (let right = 60; right < width && !(await reading()).includes(`γ = ${gamma}:`); right += 15) {
    await lab.page.mouse.move(x + right, value);
  }
}

test("three clicks show that γ = 30 overfits and γ = 0.3 does not", async ({ lab, page }) => {
  await page.evaluate(() =>
    addEventListener("pointermove", ({ clientY }) => Object.assign(window, { pointerY: clientY })),
  );
  await lab.example("Moons");
  await lab.tab("Test");
  await filled(lab);
  const before = await pixels(lab);
  await pointAt(lab, 30);
  await expect.poll(async () => (await pixels(lab)) !== before, "a preview is drawn").toBe(true);
  expect((await lab.scene()).kernel.gamma).toBe(0.5);
  for (const [gamma, words] of [
    [30, /Overfitting: the error is 0%/],
    [0.3, /It gets/],
  ]) {
    await pointAt(lab, gamma);
    await page.mouse.down();
    await page.mouse.up();
    await expect(panel(lab)).toContainText(words);
    expect(await lab.scene()).toMatchObject({ c: 10, kernel: { gamma } });
  }
  await lab.press("Undo");
  await expect(panel(lab)).toContainText("Overfitting");
  await lab.tab("Step");
  await lab.says("It overfits");
});

test("the map follows an edit, names a class too small, and can be cancelled", async ({ lab }) => {
  await lab.tab("Test");
  await filled(lab);
  await lab.example("Li Hang, exercise 7.2");
  await lab.choose("Folds", "3");
  await expect(panel(lab)).toContainText("Class −1 has too few points (2) for 3 folds");
  await lab.choose("Folds", "2");
  await filled(lab);
  await lab.example("Spirals", 11);
  await panel(lab).getByRole("button", { name: "Cancel" }).click();
  await expect(panel(lab).getByRole("progressbar")).toHaveCount(0);
  await lab.press("Fill in again");
  await expect(panel(lab).getByRole("progressbar")).toBeVisible();
});

test("test points are held out, clicked in or read from a file, and outlive a reload", async ({ lab, page }) => {
  await lab.open(
    ["a,b,kind", ...Array.from({ length: 20 }, (_, k) => `${k},${k % 3},${k < 10 ? "no" : "yes"}`)].join("\n"),
  );
  await expect.poll(async () => (await lab.scene()).y.length).toBe(20);
  await lab.topic("Test points");
  await lab.press("Hold out 30%");
  await expect(page.getByRole("row", { name: /truly yes/ })).toBeVisible();
  const { y, run, test: held } = await lab.scene();
  expect([y.length, held.y]).toEqual([14, [-1, -1, -1, 1, 1, 1]]);

  await lab.press("Click them in");
  await lab.click([200, 100]);
  await page.reload();
  await lab.plot.waitFor();
  const clicked = await lab.scene();
  expect([clicked.y, clicked.run.alpha, clicked.test.y.length]).toEqual([y, run.alpha, 7]);

  const buffer = Buffer.from("kind,b,a\nyes,1,18\nyes,1,2\n,0,5\n");
  await page.getByLabel("Open test file").setInputFiles({ name: "test.csv", mimeType: "text/csv", buffer });
  await expect(page.getByRole("row", { name: /truly yes/ }).getByRole("cell")).toHaveText(["1", "1", "50%"]);
  expect((await lab.scene()).y).toHaveLength(20);
});

test("the grid and the map export, and a pinned fit is compared with the next", async ({ lab, page }) => {
  await lab.example("Moons");
  await lab.topic("Side by side");
  const svg = String(await lab.download(() => lab.press("Save as SVG")));
  expect([svg.match(/C = /g).length, svg.match(/train /g).length]).toEqual([9, 9]);
  await lab.press("Pin this fit");
  const { width, height } = await page.locator("canvas.grid").boundingBox();
  await page.locator("canvas.grid").click({ position: { x: 0.85 * width, y: 0.45 * height } });
  await expect(page.getByRole("rowheader")).toHaveText(["Pinned: C = 10, γ = 0.5", "Now: C = 10, γ = 5"]);
  await lab.press("Export");
  const map = String(
    await lab.download(() =>
      page
        .getByRole("row", { name: /Map of/ })
        .getByText("SVG")
        .click(),
    ),
  );
  expect(map.match(/<text/g).length).toBeGreaterThan(130);
});

test("a test file is refused once the points are standardised", async ({ lab, page }) => {
  const rows = Array.from({ length: 20 }, (_, k) => `${20 + k},${1000 * ((7 * k) % 20)},${k % 2}`);
  const table = ["age,income,y", ...rows].join("\n");
  await lab.open(table);
  await page.getByRole("status", { name: "Solver" }).getByRole("button", { name: "Standardise" }).click();
  await lab.topic("Test points");
  await page
    .getByLabel("Open test file")
    .setInputFiles({ name: "test.csv", mimeType: "text/csv", buffer: Buffer.from(table) });
  await expect(lab.alert).toContainText("have been standardised");
  expect((await lab.scene()).test).toBeUndefined();
});
