import { expect, picture, test } from "./lab";

/** Li Hang's exercise, ready for picking; gives the pixels of points 1 to 5. */
async function exercise(lab) {
  await lab.example("Li Hang, exercise 7.2");
  await lab.tool("Pick pair");
  const pixels = await picture(lab);
  return [undefined, ...[1, -1].flatMap((y) => pixels.marks(y).sort((a, b) => a[0] - b[0]))];
}

test("two pairs picked by hand beat every rule", async ({ lab, page }) => {
  const point = await exercise(lab);
  const hand = page.locator(".hand");
  await expect(hand).toContainText("Maximal violating pair 74");
  await lab.click(point[1]);
  await expect(hand).toContainText("Point 4: gain 1");
  await lab.click(point[2]);
  await expect(lab.alert).toContainText("errors are equal");
  for (const k of [1, 5, 3, 5]) await lab.click(point[k]);
  await lab.says(/Step 2\s+Optimal/);
  await expect(hand).toContainText("α = (1/2, 0, 2, 0, 5/2)");
  await expect(hand).toContainText("You reached the optimum in 2");
});

test("a student's own numbers are checked", async ({ lab, page }) => {
  const point = await exercise(lab);
  await page.getByRole("checkbox", { name: "Let me work out" }).check();
  for (const k of [1, 5]) await lab.click(point[k]);
  const answers = { η: "-4", L: "0", H: "inf", "new α of point 5": "1/2", "new α of point 1": "0.4" };
  for (const [name, text] of Object.entries(answers)) await lab.type(name, text);
  await expect(page.locator(".answer [aria-live]")).toHaveText([/sign/, /Right/, /Right/, /Right/, /Not yet/]);
  await lab.press("Make the move");
  await lab.says("Step 1");
});

test("slow mode walks one step in five beats, with MathML", async ({ lab, page }) => {
  await lab.example("Steps that clip");
  await lab.press("Reset");
  await lab.press("Five beats");
  for (const beat of ["Choose", "Bound", "Optimise", "Clip", "Update b"]) {
    await lab.press("Step");
    await expect(page.locator(".beat b")).toHaveText([beat]);
    await lab.says("Step 1");
    await expect(page.locator(".beat math").first()).toBeAttached();
    expect((await lab.numbers()).includes("w ="), "the result waits for the last beat").toBe(beat === "Update b");
    if (beat === "Bound") await page.reload();
    await lab.topic("Every point");
    await expect(page.locator(".sheet tbody tr").first().locator("td")).toHaveCount(beat === "Update b" ? 7 : 4);
    await lab.topic("This step");
  }
  await lab.press("Step");
  await lab.says("Step 2");
});

test("the views are linked", async ({ lab, page }) => {
  await lab.topic("Progress");
  await page.locator("canvas.progress").click({ position: { x: 46, y: 50 } });
  await lab.says("Step 0");
  await lab.press("Solve");
  await lab.topic("Every point");
  await lab.press("α");
  await lab.press("α");
  await expect(page.locator(".sheet tbody th").first()).toHaveText("4");
  await page.locator(".sheet tbody tr").first().hover();
  await expect(page.locator(".card")).toContainText(/Point 4 on the margin\s*α = 2\/5/);
  await lab.type("x₁ of point 4", "11/2");
  expect((await lab.scene()).x1[3]).toBe(5.5);
});

test("the derivation is live, and leads to the students' questions", async ({ lab, page }) => {
  await lab.example("Li Hang, example 7.1");
  await lab.topic("Derivation");
  const sources = () => page.locator(".live annotation").allTextContents();
  await expect.poll(sources).toContain("= (\\tfrac{1}{2}, \\tfrac{1}{2})");
  await lab.type("x₁", "5");
  await lab.type("x₂", "6");
  await expect.poll(sources).toContain("= 3.5");
  await expect(page.locator(".katex-error")).toHaveCount(0);
  await page.getByRole("tabpanel").locator("button.framed").last().click();
  await expect(page.getByRole("region", { name: "Lesson" })).toBeVisible();
});

test("the QP solver agrees, and the rules race", async ({ lab, page }) => {
  await lab.example("Li Hang, exercise 7.2");
  await lab.topic("The rules raced");
  await expect(page.getByRole("row", { name: /Maximal violating pair/ })).toContainText("74Optimal");
  await lab.topic("A second opinion");
  await expect(page.locator("#cross-check tbody tr")).toHaveText([
    /^SMO\(−1, 2\)−22.5/,
    /primal\(−1, 2\)−22.5/,
    /dual\(−1, 2\)−22.5/,
  ]);
  await page.getByText("Matrices: QP, dual").click();
  await expect(page.locator(".matrices annotation").first()).toContainText("5 & 8 & 9 & -4 & -7");
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("no English is left, and the switch is remembered", async ({ lab, page }) => {
    await lab.says("已最优");
    await lab.type("C 的值", "0");
    await expect(lab.alert).toContainText("C 必须是正数");
    const names = /SMO|Lab|Gram|sigmoid|Shift|Delete|English|LIBSVM|KKT|Platt|Clarabel|CS229/g;
    await lab.everyTopic(async (title) => {
      const text = await page.evaluate(() => {
        const copy = document.getElementById("app").cloneNode(true);
        for (const formula of copy.querySelectorAll(".katex")) formula.remove();
        return copy.textContent + [...copy.querySelectorAll("[aria-label]")].map((e) => e.ariaLabel).join(" ");
      });
      expect(text.replace(names, " ").match(/[a-z]{3,}/g), title).toBeNull();
    });
    await lab.press("English");
    await page.reload();
    await lab.says("Optimal");
  });
});
