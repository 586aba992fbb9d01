// The main journey, a link from Chromium and the autosave, in the other two engines.

import { ENGINES } from "./engines";
import { expect, test } from "./lab";

for (const [name, start] of Object.entries(ENGINES)) {
  test(`${name} takes the main journey, opens a link and keeps its work`, async ({ lab, page, site }) => {
    const other = await start();
    if (process.env.SMOLAB_ALL_ENGINES) expect(other, `${name} is installed`).toBeDefined();
    test.skip(!other, `${name} is not installed`);
    const text = (selector) =>
      other.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector);
    const says = (pattern) => expect.poll(() => text("[role=status]"), { timeout: 40_000 }).toMatch(pattern);
    const press = (label) =>
      other.evaluate((label) => {
        const controls = [...document.querySelectorAll("button, input")];
        controls.find((each) => (each.getAttribute("aria-label") ?? each.textContent).trim() === label).click();
      }, label);
    const click = async ([right, down]) => {
      const [x, y] = await other.evaluate(() => {
        const { left, top } = document.querySelector("canvas.plot").getBoundingClientRect();
        return [Math.round(left), Math.round(top)];
      });
      await other.click(x + right, y + down);
    };
    const labels = () => other.evaluate(() => JSON.parse(sessionStorage["smolab.scene"] ?? "{}").y ?? []);
    try {
      await other.goto(`${site}#lang=en`);
      await says(/Optimal/);
      await press("Clear");
      for (const place of [
        [500, 100],
        [560, 220],
      ])
        await click(place);
      await press("Class −1");
      await click([250, 250]);
      await expect.poll(labels).toEqual([1, 1, -1]);
      await says(/Optimal/);
      for (const [control, step] of [
        ["Reset", 0],
        ["Step", 1],
        ["Back", 0],
        ["Step", 1],
      ]) {
        await press(control);
        await says(new RegExp(`Step ${step}`));
      }
      const before = await text("[role=status]");
      await other.reload();
      await expect.poll(() => text("[role=status]")).toBe(before);

      await lab.example("Moons", 5);
      await lab.press("Reset");
      for (let k = 0; k < 10; k++) await page.keyboard.press(".");
      await other.goto((await lab.link()).replace("#", "#lang=en&"));
      await says(/Step 10/);
      expect(await text("[role=status]")).toBe(await lab.status.textContent());
      await press("Back");
      await says(/Step 9/);
      await expect.poll(() => text(".beat .katex")).not.toBe("");
      await press("Examples");
      await expect.poll(() => text(".works")).toContain("3 points");
      await press("Close");

      // An import needs the worker and its module.
      await other.evaluate(() => {
        const drop = Object.assign(new Event("drop"), {
          dataTransfer: { getData: () => "", files: [new File(["3,3,1\n4,3,1\n1,1,0\n0,1,0\n"], "data.csv")] },
        });
        dispatchEvent(drop);
      });
      await expect.poll(labels, { timeout: 40_000 }).toEqual([1, 1, -1, -1]);
    } finally {
      await other.close();
    }
  });
}
