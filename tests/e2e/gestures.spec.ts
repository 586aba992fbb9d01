import { driver, expect, picture, test } from "./lab";

const count = async (lab) => (await lab.scene()).y.length;

async function doubleClick(page, target) {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  await page.mouse.dblclick(x + width / 2, y + height / 2, { delay: 40 });
}

async function toucher(lab, context) {
  const cdp = await context.newCDPSession(lab.page);
  return async (...path) => {
    for (const [k, place] of path.entries()) {
      const [x, y] = await lab.at(place);
      await cdp.send("Input.dispatchTouchEvent", { type: k ? "touchMove" : "touchStart", touchPoints: [{ x, y }] });
      await lab.frames();
    }
    await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
}

test("a double click in a dialog adds no point", async ({ lab, page }) => {
  await lab.press("Examples");
  await doubleClick(page, page.getByRole("button", { name: "Li Hang, example 7.1" }));
  expect(await count(lab)).toBe(3);
  await lab.open("a,b,c,d\n1,2,3,x\n4,5,7,y\n2,2,9,x\n0,1,1,y");
  await doubleClick(page, page.getByRole("button", { name: "Import", exact: true }));
  expect(await count(lab)).toBe(4);
});

test("Snap never stacks, Erase skips nothing, and a slipped click counts", async ({ lab, page }) => {
  await lab.press("Clear");
  await lab.drag([100, 200], [104, 203]);
  for (const x of [160, 220, 280]) await lab.click([x, 200]);
  expect(await count(lab)).toBe(4);
  await lab.tool("Erase");
  await page.mouse.move(...(await lab.at([70, 200])));
  await page.mouse.down();
  await page.mouse.move(...(await lab.at([320, 200])));
  await page.mouse.up();
  expect(await count(lab)).toBe(0);

  await lab.tool("Class +1");
  await lab.press("Snap");
  await lab.click([400, 300]);
  const [[x, y]] = (await picture(lab)).marks(1);
  await lab.click([x + 15, y + 15]);
  expect(await count(lab)).toBe(1);
});

test.describe("by touch", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a slipped tap adds a point, and a tap that closes a card does not", async ({ lab, page, context }) => {
    const touch = await toucher(lab, context);
    await lab.press("Clear");
    await touch([100, 100], [108, 104]);
    await expect.poll(() => count(lab)).toBe(1);
    await touch([100, 100]);
    await expect(page.locator(".card")).toBeVisible();
    await touch([320, 60]);
    await expect(page.locator(".card")).toHaveCount(0);
    expect(await count(lab)).toBe(1);
  });

  test("a swipe on an embedded plot scrolls the course page", async ({ page, context, site, faults: _ }) => {
    const body = `<link rel="icon" href="data:,"><meta name="viewport" content="width=device-width">
      <iframe src="${site}#embed=1" width="100%" height="640"></iframe><div style="height: 2000px"></div>`;
    await page.route(`${site}course`, (route) => route.fulfill({ contentType: "text/html", body }));
    await page.goto(`${site}course`);
    const lab = { ...driver(page), plot: page.frameLocator("iframe").locator("canvas.plot") };
    const { x, y } = await lab.plot.boundingBox();
    const touch = await toucher({ ...lab, at: ([dx, dy]) => [x + dx, y + dy] }, context);
    await touch([8, 200], [8, 170], [8, 120], [8, 60]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(40);
  });
});

test("the keyboard keeps the point under its cursor through a tool key and Undo", async ({ lab, page }) => {
  await lab.plot.focus();
  for (const key of ["n", "2", "x", "Control+z", "Delete"]) await page.keyboard.press(key);
  expect(await count(lab)).toBe(9);
});

test("keys work after a slider or a list is used, and not behind a dialog", async ({ lab, page }) => {
  await page.getByRole("slider", { name: "History" }).click({ position: { x: 2, y: 6 } });
  await page.keyboard.press("Space");
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await page.getByLabel("Kernel", { exact: true }).focus();
  await page.keyboard.press("r");
  await lab.says("Step 0");
  expect((await lab.scene()).kernel.type).toBe("linear");

  await lab.press("Examples");
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.press("s");
  await lab.type("Seed", "many");
  await expect(page.getByRole("dialog").getByRole("alert")).toBeInViewport();
  await lab.says("Step 0");
});

test("undoing an opening shows the points, and clearing nothing is no edit", async ({ lab }) => {
  await lab.example("Li Hang, example 7.1");
  await lab.example("XOR");
  await lab.press("Undo");
  const pixels = await picture(lab);
  expect([pixels.marks(1).length, pixels.marks(-1).length]).toEqual([2, 1]);
  for (const name of ["Clear", "Clear", "Undo"]) await lab.press(name);
  expect(await count(lab)).toBe(3);
});

test("leaving Present brings the panels back", async ({ lab, page }) => {
  for (const name of ["Present", "Panels"]) await lab.press(name);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tablist")).toBeVisible();
});
