import { readdirSync, readFileSync } from "node:fs";
import { expect, picture, test } from "./lab";

/** Most of the line through a point, in a direction, shows in the class's colour; labels cover the rest. */
function expectLine(pixels, y, [x, top], [dx, dy]) {
  const along = Array.from({ length: 101 }, (_, k) => [x + (k - 50) * 12 * dx, top + (k - 50) * 12 * dy]);
  const seen = along.filter((at) => at.every((value, axis) => value > 30 && value < pixels.size[axis] - 30));
  expect(seen.length).toBeGreaterThan(20);
  expect(seen.filter((at) => pixels.hasLine(y, at)).length / seen.length).toBeGreaterThan(0.7);
}

/** Reloads the page and keeps its workers from starting, until the result is called. */
async function holdWorkers(page) {
  let [release, modules] = [() => {}, 0];
  const held = new Promise((resolve) => {
    release = resolve;
  });
  // The page's own module comes first. Without a reload, the worker's might have been fetched already.
  await page.route("**/*.wasm", async (route) => {
    if (modules++ > 0) await held;
    await route.continue();
  });
  await page.reload();
  return release;
}

test("opens solved, and fits a projector without scrolling", async ({ lab, page }) => {
  await expect(page.getByRole("status", { name: "Solver" })).toContainText(/Step 5.*Optimal/);
  await lab.says("w = (4/5, 2/5)");
  await expect(page.getByLabel("Plot")).toBeVisible();
  expect(
    await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
  ).toEqual([1366, 768]);
});

test("click, step, rewind, drag and undo", async ({ lab, page }) => {
  await lab.press("Clear");
  await lab.says("to add points");
  await lab.click([500, 150]);
  await lab.click([620, 330]);
  await lab.says("other class");
  await lab.tool("Class −1");
  await lab.click([350, 350]);
  await lab.click([200, 420]);
  await lab.says("Optimal");

  await lab.press("Reset");
  await lab.says("Step 0");
  await lab.press("Step");
  await lab.says("Step 1");
  const first = await lab.numbers();
  await lab.press("Step");
  await lab.says("Step 2");
  await lab.press("Back");
  await expect.poll(lab.numbers).toBe(first);
  await lab.press("Solve");
  await lab.says("support vectors 3");
  const [solved, pixels, direction] = [
    await lab.numbers(),
    await picture(lab),
    [120, 180].map((d) => d / Math.hypot(120, 180)),
  ];
  expectLine(pixels, 1, [500, 150], direction);
  expectLine(pixels, -1, [350, 350], direction);

  await lab.drag([350, 350], [440, 320], async () => {
    expectLine(await picture(lab), -1, [440, 320], direction);
    await lab.says("Optimal");
  });
  await page.keyboard.press("Control+z");
  await expect.poll(lab.numbers).toBe(solved);
  await page.getByLabel("History").fill("1");
  await expect.poll(lab.numbers).toBe(first);
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 2 });

  test("margins pass through the free support vectors, also with their ends far off screen", async ({ lab, page }) => {
    // w = (−1, 2), so the margins rise by 1 in 2.
    await lab.example("Li Hang, exercise 7.2");
    const direction = [2, -1].map((d) => d / Math.sqrt(5));
    let pixels = await picture(lab);
    const [positive, negative] = [1, -1].map((y) => pixels.marks(y).sort((a, b) => b[0] - a[0])[0]);
    expectLine(pixels, 1, positive, direction);
    expectLine(pixels, -1, negative, direction);
    await page.mouse.move(...(await lab.at(negative)));
    for (let turn = 0; turn < 6; turn++) await page.mouse.wheel(0, -600);
    await page.mouse.move(0, 0);
    pixels = await picture(lab);
    expect([pixels.marks(1).length, pixels.marks(-1).length]).toEqual([0, 1]);
    expectLine(pixels, -1, pixels.marks(-1)[0], direction);
  });
});

test("stepping takes control from the solver until Play or Solve", async ({ lab, page }) => {
  await lab.press("Back");
  await lab.click([330, 330]);
  await lab.says(/Step 0\s+Paused/);
  await lab.slide("Speed", "max");
  await lab.press("Back");
  await page.keyboard.press("Space");
  await lab.says("Optimal");
  await lab.click([300, 250]);
  await lab.says("Optimal");
});

test("spray, snap, relabel, erase and the point's card", async ({ lab, page }) => {
  await lab.press("Clear");
  await lab.press("Snap");
  await lab.click([440, 291]);
  const [mark] = (await picture(lab)).marks(1);
  await lab.press("Snap");
  await lab.click(mark);
  await expect(page.locator(".card")).toContainText("α = 0");
  await lab.press("Relabel");
  expect(await lab.scene()).toMatchObject({ x1: [4], x2: [3], y: [-1] });
  await lab.press("Spray");
  await lab.drag([100, 100], [250, 150]);
  expect((await lab.scene()).y.length).toBeGreaterThan(6);
  await lab.press("Undo");
  await lab.tool("Erase");
  await lab.click(mark);
  expect((await lab.scene()).y).toEqual([]);
});

test("a hard margin that cannot be met offers a soft one", async ({ lab, page }) => {
  await lab.example("Overlap");
  await lab.slide("C, up to", "max");
  await lab.says("Not separable");
  await lab.press("Play");
  await lab.press("Use a soft margin");
  await lab.says("Optimal");
  await lab.type("Value of C", "-2");
  await expect(lab.alert).toContainText("C must be a positive number");
  await expect(page.getByLabel("Value of C")).toHaveValue("1");
});

test("a slow test of separability is left to a worker, also while stepping by hand", async ({ lab, page }) => {
  const release = await holdWorkers(page);
  await lab.example("Overlap", 9);
  await lab.says("Optimal");
  await lab.press("Reset");
  await lab.choose("Kernel", "polynomial");
  await lab.type("degree", "14");
  await lab.type("Value of C", "inf");
  await lab.press("Step");
  await lab.says(/Step 1\s+Paused/);
  release();
  await lab.says(/Step 0\s+Not separable/);
  await lab.type("degree", "13");
  await lab.press("Solve");
  await lab.says("Not separable");
});

test("the side figures wait while a point is dragged", async ({ lab, page }) => {
  await lab.topic("Progress");
  await lab.click([420, 80]);
  await page.mouse.down();
  await lab.frames();
  const drawn = await lab.plot.evaluate(async (plot) => {
    const [counts, fillText] = [{ plot: 0, progress: 0 }, CanvasRenderingContext2D.prototype.fillText];
    const { x, y } = plot.getBoundingClientRect();
    // With the clock stopped, the hand never seems to pause.
    const now = performance.now();
    performance.now = () => now;
    for (let k = 1; k <= 12; k++) {
      const event = { clientX: x + 420 + 9 * k, clientY: y + 80 + 9 * k, pointerId: 1, pointerType: "mouse" };
      plot.dispatchEvent(new PointerEvent("pointermove", event));
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      if (k !== 4) continue;
      CanvasRenderingContext2D.prototype.fillText = function (...args) {
        counts[this.canvas.classList[1]]++;
        fillText.apply(this, args);
      };
    }
    return counts;
  });
  expect([drawn.plot > 0, drawn.progress]).toEqual([true, 0]);
});

test("a zigzag offers Solve, and a rule that gives up says so", async ({ lab }) => {
  await lab.open(readFileSync("tests/cases/huge_c.json"));
  await lab.says(/jump\s+Optimal/);
  await lab.slide("Speed", 8);
  await lab.press("Play");
  await lab.says("zigzagging");
  await lab.press("Solve now");
  await lab.says(/jump\s+Optimal/);
  await lab.example("Overlap");
  await lab.choose("Rule", "simplified");
  await lab.press("Reset");
  await lab.press("Play");
  await lab.says(/gave up[\s\S]*Stopped/);
});

test("every case gets its verdict", async ({ lab }) => {
  const verdicts = { optimal: "Optimal", not_separable: "Not separable", needs_both_classes: "Needs both classes" };
  for (const name of readdirSync("tests/cases")) {
    const scene = JSON.parse(readFileSync(`tests/cases/${name}`, "utf8"));
    await lab.open({ ...scene, names: { x1: name } });
    if (scene.expect.refusal) {
      await expect(lab.alert).toContainText(scene.expect.refusal);
      continue;
    }
    await expect.poll(async () => (await lab.scene()).names?.x1).toBe(name);
    await lab.says(verdicts[scene.expect.status]);
    if (name.includes("not_unique")) await lab.says("α is not unique");
    if (name.includes("no_free")) await lab.says("from −1.14 to −0.88");
  }
});

test("a long solve runs in a worker and can be cancelled; the table copes", async ({ lab, page }) => {
  const release = await holdWorkers(page);
  await lab.example("Spirals", 13, 20);
  await lab.says("Solving");
  await lab.press("Cancel");
  await lab.says("Paused");
  release();
  await lab.press("Solve");
  await expect(lab.status).toContainText("Optimal", { timeout: 90_000 });
  await lab.topic("Every point");
  await page.locator(".sheet").evaluate((sheet) => sheet.scrollTo(0, sheet.scrollHeight));
  await expect(page.getByRole("button", { name: "100000", exact: true })).toBeInViewport();
});
