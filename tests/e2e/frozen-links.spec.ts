// The links of the first release's lecture and homework, which lecturers have in their notes.

import { readFileSync } from "node:fs";
import { driver, expect, picture, test } from "./lab";

const links = JSON.parse(readFileSync("tests/frozen/teaching-links-v1.json", "utf8"));

async function visit(page, site, name) {
  await page.goto("about:blank");
  await page.goto(site + links[name]);
  await page.locator("canvas.plot").waitFor();
  await expect(page.getByRole("alert")).toHaveCount(0);
}

/** Picks points by number, from the table. */
async function pick(lab, topic, numbers) {
  await lab.topic(topic);
  for (const number of numbers)
    await lab.page
      .locator(".sheet tbody th button")
      .nth(number - 1)
      .click();
}

test("the lecture", async ({ page, site, faults: _ }) => {
  const lab = driver(page);
  await visit(page, site, "widest");
  const [solved, far] = [await lab.numbers(), (await picture(lab)).marks(1).sort((a, b) => b[0] - a[0])[0]];
  await lab.drag(far, [far[0] + 40, far[1] + 60]);
  await lab.says("margin 2.236");
  await lab.press("Undo");
  await lab.press("Play");
  await lab.says("Running");
  await expect.poll(lab.numbers).toBe(solved);

  await visit(page, site, "dual");
  await expect(page.locator(".live annotation").filter({ hasText: "= \\tfrac{1}{4}\\,(3, 3)" })).toHaveCount(1);

  await visit(page, site, "step");
  await lab.press("Five beats");
  for (let beat = 0; beat < 4; beat++) await lab.press("Step");
  await expect(page.locator(".beat")).toContainText("stops there");

  await visit(page, site, "challenge");
  await lab.tool("Pick pair");
  await pick(lab, "Every point", [1, 5, 3, 5]);
  await lab.says(/Step 2\s+Optimal/);

  await visit(page, site, "outlier");
  await lab.slide("C, up to", "max");
  await lab.says("Not separable");

  await visit(page, site, "kernel");
  await lab.choose("Kernel", "linear");
  await lab.says("Not separable");
  await lab.press("Undo");
  await lab.says("Optimal");

  await visit(page, site, "race");
  await expect(page.locator("canvas.race")).toBeVisible();
  await lab.topic("A second opinion");
  await expect(page.locator("#cross-check tbody td:nth-child(2)")).toHaveText(Array(3).fill("(1.458, 1.538)"));
});

test.describe("on a phone, in Chinese", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, locale: "zh-CN" });

  test("the homework", async ({ page, site, faults: _ }) => {
    const lab = driver(page);
    await visit(page, site, "h1");
    await lab.tool("选点对");
    await lab.press("让我自己算");
    await pick(lab, "每个点", [1, 3]);
    const answers = { η: "2", L: "0", H: "1/2", "点 3 的新 α": "1/2", "点 1 的新 α": "0.5" };
    for (const [name, text] of Object.entries(answers)) await lab.type(name, text);
    await expect(page.locator(".answer .right")).toHaveCount(5);

    await visit(page, site, "h2");
    await lab.tool("选点对");
    await pick(lab, "每个点", [1, 5, 3, 5]);
    await lab.topic("这一步");
    await expect(page.locator(".hand")).toContainText("α = (1/2, 0, 2, 0, 5/2)");

    await visit(page, site, "h3");
    await pick(lab, "每个点", [2]);
    await expect(page.locator(".card")).toContainText(/间隔边界上\s*α = 0\s*y·f\(x\) = 1\s*$/);

    await visit(page, site, "h4");
    await lab.says("b 不唯一");
    await lab.type("C 的值", "1");
    await expect(lab.status).not.toContainText("不唯一");
    await lab.says("支持向量数 2");

    await visit(page, site, "h5");
    await lab.says("不可分");
    for (const kernel of ["rbf", "polynomial"]) {
      await lab.choose("核函数", kernel);
      await lab.says("已最优");
    }
  });
});
