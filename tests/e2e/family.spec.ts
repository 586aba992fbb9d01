// Every task by clicking, and each against undo, a reload and a link.

import { driver, expect, test } from "./lab";

/** The problem on screen, without the run and the view. */
async function problem(lab) {
  const { x1, x2, y, kernel, c, task, names } = await lab.scene();
  return { x1, x2, y, kernel, c, task, names };
}

/** Steps from the start, and expects the same step, formulas included, after a reload and from a link. */
async function expectToTravel(lab, browser) {
  await lab.press("Reset");
  for (let k = 0; k < 2; k++) await lab.press("Step");
  await lab.says("Step 2");
  const seen = async (each) => {
    await expect(each.page.locator(".beat .katex").first()).toBeVisible();
    return [await problem(each), await each.numbers(), await each.page.locator(".beat annotation").allTextContents()];
  };
  await expect(lab.page.locator(".twins canvas")).toHaveCount(2);
  // The formulas follow a stream of steps at its end.
  await lab.page.waitForTimeout(300);
  const before = await seen(lab);
  const other = driver(await browser.newPage({ locale: "en", viewport: lab.page.viewportSize() }));
  await other.page.goto(await lab.link());
  expect(await seen(other)).toEqual(before);
  await other.page.close();
  await lab.page.reload();
  expect(await seen(lab)).toEqual(before);
  await lab.press("Back");
  await lab.says("Step 1");
  await lab.press("Solve");
  await lab.says("Optimal");
}

test("a third class is added, and any pair of classes is stepped", async ({ lab, page, browser }) => {
  const welcome = await problem(lab);
  await lab.press("Add a class");
  await expect(page.getByRole("radio", { name: "Class 2" })).toBeChecked();
  for (const at of [
    [120, 90],
    [190, 70],
  ])
    await lab.click(at);
  await lab.says("Optimal");
  expect((await problem(lab)).y.slice(10)).toEqual([2, 2]);
  const pairs = page.getByRole("combobox", { name: "Stepping" });
  await expect(pairs.locator("option")).toHaveText(["+1 against −1", "2 against −1", "2 against +1"]);
  for (let k = 0; k < 2; k++) await lab.press("Undo");
  expect(await problem(lab)).toEqual(welcome);
  await expect(pairs).toHaveCount(0);

  await lab.example("Iris");
  await lab.says("misclassified 5");
  await expect(page.locator(".note")).toContainText("Fisher (1936). Licence: CC BY 4.0");
  await lab.choose("Stepping", { label: "virginica against versicolor" });
  await expectToTravel(lab, browser);
  await expect(pairs).toHaveValue("2");
});

test("regression fits a line within its tube, and leaves the labels as they were", async ({ lab, page, browser }) => {
  const welcome = await problem(lab);
  await lab.choose("Task", "regress");
  await lab.says("outside the tube");
  await expect(page.getByRole("radio", { name: "Class −1" })).toHaveCount(0);
  await lab.choose("Task", "classify");
  expect(await problem(lab)).toEqual(welcome);

  // The flattest line within 1/2 of (0, 0), (2, 2) and (4, 4) has slope 3/4.
  await lab.open({
    version: 2,
    x1: [0, 2, 4],
    x2: [0, 2, 4],
    y: [1, 1, 1],
    c: 10,
    task: { type: "regress", epsilon: 1 },
  });
  await lab.says("outside the tube");
  await lab.type("Value of ε", "1/2");
  await lab.says(/outside the tube 0\s+w = (3\/4|0\.75)\s+b = (1\/2|0\.5)/);
  await lab.press("Undo");
  await expect(page.getByLabel("Value of ε")).toHaveValue("1");

  // Two level points give a level tube, whose upper edge is ε = 1 above them.
  await lab.press("Clear");
  const [left, right] = [
    [200, 300],
    [700, 300],
  ];
  for (const at of [left, right]) await lab.click(at);
  const { x1 } = await problem(lab);
  const unit = (right[0] - left[0]) / (x1[1] - x1[0]);
  await lab.drag([450, 300 - unit], [450, 300 - unit / 2]);
  expect((await problem(lab)).task.epsilon).toBeCloseTo(0.5, 1);
  await lab.press("Undo");
  expect(await problem(lab)).toMatchObject({ x1, task: { epsilon: 1 } });

  await lab.example("Wave");
  await lab.slide("ε, on", 20);
  await expectToTravel(lab, browser);
});

test("outliers are at most a share ν of the points", async ({ lab, page, browser }) => {
  await lab.example("Blobs");
  const blobs = await problem(lab);
  await lab.choose("Task", "one_class");
  await expect(page.getByLabel("Value of C")).toHaveCount(0);
  await lab.type("Value of ν", "0.3");
  await lab.says("Optimal");
  const [support, outliers] = (await lab.numbers())
    .match(/support vectors (\d+)\s+outliers (\d+)/)
    .slice(1)
    .map(Number);
  expect([outliers > 0, outliers <= 18, support >= 18]).toEqual([true, true, true]);
  for (let k = 0; k < 2; k++) await lab.press("Undo");
  expect(await problem(lab)).toEqual(blobs);
  await lab.example("Strays");
  await expectToTravel(lab, browser);
});

test("ν beside C is the mean α over C, and setting it chooses C", async ({ lab, page }) => {
  await lab.example("Overlap");
  const nu = async () => {
    const { run, c, y } = await lab.scene();
    return run.alpha.reduce((sum, [, alpha]) => sum + alpha, 0) / (y.length * c);
  };
  expect(Number(await page.getByLabel("Value of ν").inputValue())).toBeCloseTo(await nu(), 2);
  await lab.type("Value of ν", "0.6");
  await lab.says("Optimal");
  expect(await nu()).toBeCloseTo(0.6, 3);
  await lab.type("Value of ν", "2");
  await expect(lab.alert).toContainText("ν");
  await lab.press("Undo");
  await expect(page.getByLabel("Value of C")).toHaveValue("1");
});

test("a rare class is offered a weight, which multiplies its C", async ({ lab, page, browser }) => {
  await expect(page.getByLabel("Value of the weight")).toHaveCount(0);
  await lab.example("Imbalance");
  await lab.type("Value of C", "0.01");
  await lab.type("Value of the weight", "3");
  await lab.says("Optimal");
  const { run, y } = await lab.scene();
  const most = (label) => Math.max(...run.alpha.filter(([point]) => y[point] === label).map(([, alpha]) => alpha));
  expect(most(1)).toBeCloseTo(0.03, 9);
  expect(most(-1)).toBeCloseTo(0.01, 9);
  await lab.press("Balance");
  await expect(page.getByLabel("Value of the weight")).toHaveValue("3.333");
  await lab.press("Undo");
  await expect(page.getByLabel("Value of the weight")).toHaveValue("3");
  await expectToTravel(lab, browser);
});

test("a three-dimensional map is a kernel like the others", async ({ lab, browser }) => {
  await lab.example("Circles");
  await lab.choose("Kernel", "paraboloid");
  await lab.says(/Optimal[\s\S]*misclassified 0/);
  await expectToTravel(lab, browser);
});

test("every example opens solved, and every topic copes with every task", async ({ lab, page }) => {
  await lab.press("Examples");
  const names = await page.locator(".ideas button").allTextContents();
  await lab.press("Close");
  for (const name of names) {
    await lab.example(name);
    await lab.says("Optimal");
    await expect(page.locator(".note")).toBeVisible();
  }
  for (const name of ["A tied vote", "Trend", "Strays"]) {
    await lab.example(name);
    await lab.press("Back");
    await lab.everyTopic((title) => expect(page.getByRole("tabpanel"), title).not.toContainText(/NaN|undefined/));
    await expect(page.locator(".katex-error")).toHaveCount(0);
  }
});
