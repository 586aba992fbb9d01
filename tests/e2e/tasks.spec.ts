// Every task through the panels, the worker and the exports.

import { spawnSync } from "node:child_process";
import { expect, test } from "./lab";

const POINTS = { x1: [0, 4, 2, 1, 5, 3, 3.5, 1], x2: [0, 1, 4, 1, 2, 5, 1.5, 3], y: [-1, 1, 2, -1, 1, 2, -1, 2] };
const TWO = { y: [-1, 1, 1, -1, 1, 1, 1, -1] };
const RBF = { type: "rbf", gamma: 0.2 };
const SCENES = {
  "three classes": {},
  weights: { ...TWO, task: { type: "classify", weights: [[-1, 0.1]] } },
  balanced: { task: { type: "classify", balanced: true }, kernel: RBF },
  nu: { ...TWO, task: { type: "classify", nu: 0.5 }, kernel: RBF },
  regression: { task: { type: "regress", epsilon: 0.5 } },
  "curved regression": { task: { type: "regress", epsilon: 0.5 }, kernel: { type: "map", map: "paraboloid" } },
  "one class": { task: { type: "one_class", nu: 0.4 }, kernel: RBF },
  saddle: { ...TWO, kernel: { type: "map", map: "saddle" } },
  cone: { ...TWO, kernel: { type: "map", map: "cone" } },
};
const scene = (changes) => ({ version: 2, ...POINTS, kernel: { type: "linear" }, c: 1, ...changes });

async function openSolved(lab, changes) {
  const before = JSON.stringify(await lab.scene());
  await lab.open(scene(changes));
  await expect.poll(async () => JSON.stringify(await lab.scene())).not.toBe(before);
  await lab.says("Optimal");
}

test("every task's step, derivation and second opinion are whole", async ({ lab, page }) => {
  for (const [name, changes] of Object.entries(SCENES)) {
    await openSolved(lab, changes);
    await lab.topic("A second opinion");
    const objectives = page.locator("#cross-check tbody tr > :nth-child(4)");
    await expect(objectives, name).toHaveCount(3);
    const [smo, ...others] = (await objectives.allTextContents()).map((text) => Number(text.replace("−", "-")));
    for (const other of others) expect(other, name).toBeCloseTo(smo, 4);
    await lab.press("Reset");
    await lab.press("Step");
    await lab.says("trade weight");
    await lab.topic("This step");
    await expect(page.locator(".beat math").first()).toBeAttached();
    await expect(page.locator(".katex-error"), name).toHaveCount(0);
    await lab.topic("Derivation");
    await expect(page.getByRole("heading", { name: "Other notations" })).toBeAttached();
    await expect(page.locator(".katex-error"), name).toHaveCount(0);
  }
});

test("every task's scikit-learn script reproduces the result", async ({ lab }) => {
  const python = process.env.SMOLAB_PYTHON;
  test.skip(!python, "SMOLAB_PYTHON names no Python with scikit-learn");
  const [scripts, biases] = [[], []];
  for (const changes of Object.values(SCENES)) {
    await openSolved(lab, changes);
    biases.push((await lab.scene()).run.b);
    await lab.press("Export");
    scripts.push(await lab.download(() => lab.press("scikit-learn script")));
    await lab.press("Close");
  }
  const { stdout, stderr } = spawnSync(python, ["-"], { input: scripts.join('\nprint("@")\n'), encoding: "utf8" });
  expect(stderr).toBe("");
  for (const [index, output] of stdout.split("@").entries())
    expect(Number(output.match(/b = (.*)/)[1]), Object.keys(SCENES)[index]).toBeCloseTo(biases[index], 3);
});

test("the worker solves every pair of a large scene, and finds the C for a ν", async ({ lab, page }) => {
  const each = (value) => Array.from({ length: 30_000 }, (_, k) => value(k));
  const [x1, x2] = [each((k) => (k % 3) + Math.sin(k * k)), each((k) => Math.cos(k * k * k))];
  await openSolved(lab, { x1, x2, y: each((k) => [-1, 1, 2][k % 3]), kernel: { type: "rbf", gamma: 2 } });
  await lab.says("Each of the 3 pairs");
  await lab.type("Value of ν", "0.9");
  await expect(page.getByLabel("Value of C", { exact: true })).not.toHaveValue("1");
  await lab.says("Optimal");
  await expect(page.getByLabel("Value of ν", { exact: true })).toHaveValue("0.9");
});

test("the second opinion says why its rows differ", async ({ lab, page }) => {
  const check = page.locator("#cross-check");
  await lab.example("b is a range");
  await lab.topic("A second opinion");
  await expect(check).toContainText("the rows may differ in b");
  await lab.open(scene({ x1: [0, 1, 2], x2: [0, 0, 0], y: [1, -1, 1], c: "inf" }));
  await expect(check.locator("tbody tr")).toHaveText([/Not separable/, /primalinfeasible/, /dualunbounded/]);
  const each = (value) => Array.from({ length: 600 }, (_, k) => value(k));
  await lab.open(scene({ x1: each(Math.sin), x2: each(Math.sqrt), y: each((k) => (k + (k % 50) > 320 ? 1 : -1)) }));
  await lab.press("Run the cross-check");
  await expect(check.locator("tbody tr")).toHaveText([/SMO\(/, /primal\(/, /600 points are over the limit of 400/]);
});

test("a step's beats do not give its result away", async ({ lab, page }) => {
  await lab.example("Li Hang, example 7.1");
  await lab.tool("Pick pair");
  await lab.press("Five beats");
  await lab.press("Step");
  await expect(page.locator(".hand")).not.toContainText("1/4");
  await lab.topic("Derivation");
  const sources = () => page.locator(".live annotation").allTextContents();
  await expect.poll(sources).toContain("= (0, 0)");
  expect((await sources()).join()).not.toContain("\\tfrac{1}{4}");
  for (let beat = 1; beat < 5; beat++) await lab.press("Step");
  await expect.poll(sources).toContain("= (\\tfrac{1}{2}, \\tfrac{1}{2})");
});
