import { driver, expect, test } from "./lab";

const count = async (lab) => (await lab.scene()).y.length;

test("a link to a step of 200 moons has its pair and a working Back", async ({ lab, page, browser }) => {
  await lab.example("Moons", 5);
  await lab.press("Reset");
  for (let k = 0; k < 10; k++) await page.keyboard.press(".");
  await lab.says("Step 10");
  const other = driver(await browser.newPage({ locale: "en", reducedMotion: "reduce" }));
  await other.page.goto(await lab.link());
  const account = (each) => each.page.getByRole("tabpanel").textContent();
  for (const step of [10, 9]) {
    await other.says(`Step ${step}`);
    await expect(other.page.locator(".beat .katex").first()).toBeVisible();
    await expect.poll(async () => (await account(other)) === (await account(lab))).toBe(true);
    for (const each of [lab, other]) await each.press("Back");
  }
});

test("a history that was cut says so", async ({ lab, page }) => {
  await lab.press("Back");
  const scene = await lab.scene();
  await lab.open({ ...scene, run: { ...scene.run, moves: [], cursor: 0 } });
  await expect(page.getByRole("tabpanel")).toContainText("no steps before step 4");
});

test("Share pauses Play, and a locked page shares a locked link", async ({ lab, page, site }) => {
  await lab.example("Overlap");
  await page.goto((await lab.link()).replace(`${site}#`, `${site}?#lock=1&`));
  await lab.press("Reset");
  await lab.press("Play");
  expect(await lab.link()).toContain("#lock=1&scene=");
  await lab.says("Paused");
});

test("a link cut before its scene gets a message", async ({ lab, page, site }) => {
  for (const rest of ["sce", "lock=1&", "lock=1", "lock=1&panels=0&scene", "embed=1&loc"]) {
    await page.goto("about:blank");
    await page.goto(`${site}#${rest}`);
    await expect(lab.alert, rest).toContainText("cut short");
  }
});

test("the browser's Back and Forward return to each scene as it was left", async ({ lab, page }) => {
  await lab.example("Moons");
  const moons = await lab.link();
  await lab.press("Undo");
  await lab.click([300, 100]);
  for (const link of [moons, moons.replace("#", "#panels=0&")]) {
    await page.goto(link);
    await expect(page.getByRole("tablist")).toHaveCount(link === moons ? 1 : 0);
    await expect.poll(() => count(lab)).toBe(60);
    await lab.click([100, 100], { modifiers: ["Alt"] });
    for (const [go, points] of [
      ["goBack", 11],
      ["goForward", 61],
      ["reload", 61],
      ["goBack", 11],
    ]) {
      await page[go]();
      await expect.poll(() => count(lab).catch(() => 0), go).toBe(points);
      await expect(page.getByRole("tablist")).toHaveCount(link === moons || points === 11 ? 1 : 0);
    }
  }
});
