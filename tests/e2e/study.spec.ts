// The Margin and Kernel panels, by mouse, touch and keys, and against undo, a reload and a link.

import { driver, expect, picture, test } from "./lab";

const panel = (lab) => lab.page.getByRole("tabpanel");
const saved = async (lab) => JSON.parse((await lab.scene()).view.features ?? "{}");
const fact = async (lab, name) =>
  Number.parseFloat((await panel(lab).innerText()).replaceAll("−", "-").split(`${name} `).at(-1));
const pixels = async (lab, view) => {
  await lab.frames();
  return lab.page.locator(`canvas.${view}`).evaluate((canvas) => canvas.toDataURL());
};

/** The plot's pixel at a place in the welcome scene, from where its points (0, 2) and (4, 0) are drawn. */
async function projection(lab) {
  const marks = (await picture(lab)).marks(-1).sort((a, b) => a[0] - b[0]);
  const [left, right] = [marks[0], marks.at(-1)];
  const unit = (right[0] - left[0]) / 4;
  return ([x, y]) => [left[0] + unit * x, right[1] - unit * y];
}

test.beforeEach(({ page }) => page.emulateMedia({ reducedMotion: "reduce" }));

test("a line is dragged, turned and nudged, and SMO beats it", async ({ lab, page }) => {
  await lab.topic("Your line");
  await expect(panel(lab)).toContainText("best 2.236");
  const at = await projection(lab);
  const [x, y] = (await saved(lab)).line;
  await lab.drag(at([x, y]), at([7.5, y]));
  await expect(panel(lab)).toContainText("wrong side");
  // The best line is 2x₁ + x₂ = 10.5.
  await lab.drag(at([7.5, y]), at([3.75, 3]));
  await lab.frames();
  const [, , angle] = (await saved(lab)).line;
  const { width, height } = await lab.plot.boundingBox();
  const [pivot, arm] = [at([3.75, 3]), 0.3 * Math.min(width, height)];
  await lab.drag([pivot[0] + arm * Math.cos(angle), pivot[1] - arm * Math.sin(angle)], at([4.75, 1]));
  await expect.poll(() => fact(lab, "score")).toBeGreaterThan(95);
  expect((await lab.scene()).y).toHaveLength(10);

  await page.getByRole("button", { name: "Turn clockwise" }).focus();
  for (let k = 0; k < 3; k++) await page.keyboard.press("Shift+ArrowRight");
  await expect.poll(() => fact(lab, "score")).toBeLessThan(90);
  await lab.says("Step 5");
  await lab.press("Let SMO try");
  await expect(panel(lab)).toContainText("SMO's line scores 100%", { timeout: 30_000 });
});

test("jiggling leaves the widest line, and rescaling ends at the margin", async ({ lab }) => {
  await lab.topic("Many lines");
  await expect(panel(lab)).toContainText("40 / 40");
  await lab.press("Jiggle");
  await expect(panel(lab)).toContainText("1 / 40");
  await lab.topic("Why 2/‖w‖");
  await expect(panel(lab)).toContainText("functional margin 2.5 geometric margin 1.118");
  await lab.press("Put it at 1");
  await expect(panel(lab)).toContainText("functional margin 1 geometric margin 1.118");
  await expect(panel(lab)).toContainText("w (0.8, 0.4) b −4.2");
});

test("a far point moves logistic regression and not the SVM, until it is undone", async ({ lab, page }) => {
  const at = await projection(lab);
  await lab.topic("The loss");
  await page.getByLabel("Logistic regression's line").check();
  await expect(panel(lab)).toContainText("logistic w");
  const before = await panel(lab).innerText();
  await lab.drag(at([8, 6]), at([8, 1]));
  await expect(panel(lab)).not.toHaveText(before, { useInnerText: true });
  await lab.says("margin 2.236");
  await lab.press("Undo");
  await expect(panel(lab)).toHaveText(before, { useInnerText: true });
});

test("the lift is turned, follows a step, and travels in a link and a reload", async ({ lab, page, browser }) => {
  await lab.topic("The lift");
  await lab.press("Try it on points that no line can part");
  await expect(panel(lab)).toContainText("the cut is flat");
  const seen = [await pixels(lab, "lift")];
  const box = await page.locator("canvas.lift").boundingBox();
  await page.mouse.move(box.x + 100, box.y + 100);
  await page.mouse.down();
  await page.mouse.move(box.x + 180, box.y + 120, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(0, 0);
  seen.push(await pixels(lab, "lift"));
  await page.locator("canvas.lift").press("ArrowLeft");
  await page.locator("canvas.lift").blur();
  seen.push(await pixels(lab, "lift"));
  await lab.press("Reset");
  await expect(panel(lab)).toContainText("no sheet yet");
  for (let k = 0; k < 2; k++) {
    await lab.press("Step");
    seen.push(await pixels(lab, "lift"));
  }
  expect(new Set(seen).size).toBe(5);

  const [features, words] = [await saved(lab), await panel(lab).innerText()];
  const other = driver(await browser.newPage({ locale: "en" }));
  await other.page.goto(await lab.link());
  await page.reload();
  for (const each of [lab, other]) {
    await expect(panel(each)).toHaveText(words, { useInnerText: true });
    expect(await saved(each)).toEqual(features);
  }
  await other.page.close();
});

test("a finger turns the lift and drags the line", async ({ browser, site }) => {
  const page = await browser.newPage({ locale: "en", viewport: { width: 390, height: 844 }, hasTouch: true });
  await page.goto(site);
  await page.locator("canvas.plot").waitFor();
  const [lab, touch] = [driver(page), await page.context().newCDPSession(page)];
  const swipe = async (x, y) => {
    for (const [step, type] of ["touchStart", "touchMove", "touchMove", "touchEnd"].entries()) {
      const touchPoints = type === "touchEnd" ? [] : [{ x: x + 20 * step, y }];
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
      await lab.frames();
    }
  };
  await lab.topic("The lift");
  const box = await page.locator("canvas.lift").boundingBox();
  await swipe(box.x + 100, box.y + 40);
  expect((await saved(lab)).orbit[0]).toBeLessThan(0.3);
  await lab.topic("Your line");
  await lab.frames();
  const [x, y] = (await saved(lab)).line;
  // The line starts between the classes' means, which is about the middle of the view.
  const { x: left, y: top, width, height } = await lab.plot.boundingBox();
  await swipe(left + width / 2, top + height / 2);
  expect((await saved(lab)).line.slice(0, 2)).not.toEqual([x, y]);
  await page.close();
});

test("the trick, the matrices and the probe give the textbook's numbers for XOR", async ({ lab, page }) => {
  const kernel = { type: "polynomial", gamma: 1, degree: 2, coef0: 1 };
  await lab.open({ version: 2, x1: [1, -1, -1, 1], x2: [1, -1, 1, -1], y: [1, 1, -1, -1], kernel, c: "inf" });
  await lab.says("support vectors 4");
  await lab.topic("The trick");
  await lab.type("Point z", "1");
  await expect(panel(lab).locator(".long-hand b")).toHaveText(["9", "9"]);
  await lab.topic("Gram matrix");
  await expect(panel(lab)).toContainText("least eigenvalue 8");
  await lab.topic("Not a kernel");
  expect(await fact(lab, "least eigenvalue")).toBeLessThan(0);

  // f(x) = x₁x₂.
  await lab.topic("The votes");
  await lab.type("x₁", "0.5");
  await lab.type("x₂", "-0.4");
  await expect(panel(lab)).toContainText("f(x) −0.2 so class −1");
  await page.getByLabel("Keep it on the plot").check();
  await lab.tab("Step");
  const kept = await pixels(lab, "plot");
  await lab.press("Probe");
  expect(await pixels(lab, "plot")).not.toEqual(kept);
});

test("a link with nonsense in its view opens as new", async ({ lab }) => {
  const features = JSON.stringify({ line: [1, "2"], scale: -1, jiggle: 9, lift: null, orbit: {}, trick: [-1, 0.5] });
  await lab.open({
    version: 2,
    x1: [0, 2],
    x2: [0, 0],
    y: [1, -1],
    view: { panel: "margin", topic: "scale", features },
  });
  await expect(panel(lab)).toContainText("functional margin 2.5 geometric margin 1 ");
});
