// Whatever goes wrong in the background or at the start ends in a message, and can be tried again.

import { pathToFileURL } from "node:url";
import { driver, expect, test } from "./lab";

/** Reloads the page with `answer` serving the worker's module, until the result is called. */
async function breakWorkers(page, answer) {
  let [modules, isBroken] = [0, true];
  await page.route("**/*.wasm", (route) => (modules++ > 0 && isBroken ? answer(route) : route.continue()));
  await page.reload();
  return () => {
    isBroken = false;
  };
}

test("a module that hangs ends the solve, which can be tried again", async ({ lab, page }) => {
  await page.clock.install();
  const mend = await breakWorkers(page, () => {});
  await lab.example("Spirals", 13, 20);
  await lab.says("Solving");
  await expect(async () => {
    await page.clock.fastForward(11_000);
    await expect(lab.alert).toContainText("did not answer", { timeout: 500 });
  }).toPass();
  await lab.says("Paused");
  mend();
  await lab.press("Try again");
  await expect(lab.status).toContainText("Optimal", { timeout: 90_000 });
});

test("an import outlives a module that fails once, or that is not a module", async ({ lab, page, faults }) => {
  const answers = [(route) => route.abort(), (route) => route.fulfill({ body: "Please log in" })];
  const mend = await breakWorkers(page, (route) => (answers.length > 1 ? answers.shift() : answers[0])(route));
  await lab.open("3,3,1\n4,3,1\n1,1,0\n");
  await expect(lab.alert).toContainText("background task failed");
  mend();
  await lab.press("Try again");
  await expect.poll(async () => (await lab.scene()).x1).toEqual([3, 4, 1]);
  expect(faults.splice(0)).toEqual([expect.stringContaining("ERR_FAILED")]);
});

test("two quick changes in the import dialog both hold", async ({ lab, page }) => {
  await lab.open("a,b,c,d,kind\n1.5,2.5,3.5,4.5,x\n5.5,6.5,7.5,8.5,y\n0.5,9.5,1.5,0.5,x");
  await page.getByRole("dialog").getByLabel("x₁").waitFor();
  await page.evaluate(() => {
    for (const [axis, value] of [
      ["x₁", "c"],
      ["x₂", "d"],
    ]) {
      const list = document.querySelector(`dialog select[aria-label="${axis}"]`);
      list.value = value;
      list.dispatchEvent(new Event("change"));
    }
  });
  await lab.press("Import");
  expect((await lab.scene()).names).toMatchObject({ x1: "c", x2: "d" });
});

test("dist/index.html runs from disk", async ({ page }) => {
  await page.goto(`${pathToFileURL("dist/index.html")}#lang=en`, { waitUntil: "commit" });
  await driver(page).says("Optimal");
  expect(page.url()).toMatch(/smolab\.html#lang=en$/);
});

test("a browser too old is told so in both languages", async ({ page, site }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(site);
  await expect(page.getByRole("alert")).toContainText(/could not start[\s\S]*无法启动/);
});

test("a boundary too fine to compute is not drawn or exported, and the offered C is proved", async ({ lab }) => {
  await lab.example("Overlap", 6);
  const { x1, x2, y } = await lab.scene();
  const [x1s, x2s, ys] = [x1, x2, y].map((column) => column.slice(0, 300));
  await lab.open({ x1: x1s, x2: x2s, y: ys, kernel: { type: "rbf", gamma: 0.5 }, c: "inf" });
  const offer = lab.page.getByRole("button", { name: /the largest that can be proved/ });
  await expect(offer).toBeVisible({ timeout: 90_000 });
  await lab.says(/too fine[\s\S]*Stopped/);
  expect((await lab.scene()).run).toBeUndefined();
  await offer.click();
  await expect(lab.status).toContainText("Optimal", { timeout: 90_000 });
  expect((await lab.scene()).c).toBeGreaterThanOrEqual(1e4);
});
