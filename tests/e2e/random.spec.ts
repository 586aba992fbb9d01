// A seeded stream of everything a user can do. SMOLAB_ACTIONS sets its length and SMOLAB_SEED its seed.

import { expect, test } from "./lab";

function worstViolation({ x1, x2, y, kernel, c, run }) {
  const value = (i, k) => {
    if (kernel.type === "rbf") return Math.exp(-kernel.gamma * ((x1[i] - x1[k]) ** 2 + (x2[i] - x2[k]) ** 2));
    return ((kernel.gamma ?? 1) * (x1[i] * x1[k] + x2[i] * x2[k]) + (kernel.coef0 ?? 0)) ** (kernel.degree ?? 1);
  };
  const alphas = new Map(run.alpha);
  const violations = y.map((label, k) => {
    const margin = label * run.alpha.reduce((sum, [i, alpha]) => sum + alpha * y[i] * value(i, k), run.b);
    return Math.max(alphas.get(k) === c ? 0 : 1 - margin, alphas.has(k) ? margin - 1 : 0);
  });
  return Math.max(...violations);
}

test("random use raises no error, and every Optimal is true", async ({ lab, page }) => {
  const actions = Number(process.env.SMOLAB_ACTIONS ?? 250);
  test.setTimeout(60_000 + 1000 * actions);
  let state = Number(process.env.SMOLAB_SEED ?? 1);
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const any = (choices) => choices[below(choices.length)];
  // A coarse lattice of places, so that presses often land on points.
  const place = () => [90 + 60 * below(12), 60 + 60 * below(7)];
  const slide = (slider) => slider.getAttribute("max").then((max) => slider.fill(String(below(Number(max) + 1))));
  const click = () => lab.at(place()).then((at) => page.mouse.click(...at, { button: any(["left", "left", "right"]) }));
  const moves = [
    click,
    click,
    click,
    () => lab.drag(place(), place()),
    () => lab.tool(any(["Class +1", "Class −1", "Class +1", "Class −1", "Erase", "Pick pair"])),
    () =>
      lab.press(any(["Step", "Step", "Back", "Solve", "Solve", "Reset", "Fit", "Snap", "Zoom in", "Separate scales"])),
    () => lab.press("Solve"),
    () => page.locator(".transport .primary").click(),
    () => page.keyboard.press(any(["Control+z", "Control+z", "Control+y"])),
    () => lab.use(page.getByRole("slider", { name: any(["History", "Speed", "C, up to"]) }), slide),
    () => lab.choose(any(["Kernel", "Rule"]), { index: below(3) }),
    () => lab.tab(any(["Step", "Margin", "Kernel", "Test", "Theory"])),
    () => lab.topic(any(["This step", "Every point", "Progress", "The rules raced", "Derivation", "A second opinion"])),
    () =>
      below(5) === 0 &&
      any([
        () => lab.press("Clear"),
        () => lab.example(any(["Moons", "Outlier", "Steps that clip"])),
        () => page.reload(),
      ])(),
  ];
  let certified = 0;
  for (let k = 0; k < actions; k++) {
    await any(moves)();
    await lab.plot.waitFor();
    await lab.frames();
    if (!(await lab.numbers()).includes("Optimal")) continue;
    expect(worstViolation(await lab.scene()), `after action ${k}`).toBeLessThan(1.01e-3);
    certified++;
  }
  expect(certified).toBeGreaterThan(actions / 10);
  await expect(page.locator(".katex-error")).toHaveCount(0);
});
