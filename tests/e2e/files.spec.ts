import { spawnSync } from "node:child_process";
import { driver, expect, test } from "./lab";

const count = async (lab) => (await lab.scene()).y.length;

test("a plain table opens at once, with its skipped rows counted, and can be undone", async ({ lab, page }) => {
  await lab.open("Survey\n\nage;income;<i>bought</i>\n20,5;19000;no\n31;;no\n45;87000;yes\n");
  await expect(page.locator(".notice")).toContainText(
    "2 points read. Rows skipped for a missing value: 1 (line 5). Rows of titles",
  );
  expect(await lab.scene()).toMatchObject({ x1: [20.5, 45], y: [-1, 1], names: { x1: "age", positive: "yes" } });
  await lab.press("Undo");
  expect(await count(lab)).toBe(10);
});

test("an ambiguous table gets pickers, and unequal columns an offer", async ({ lab, page }) => {
  const rows = Array.from(
    { length: 30 },
    (_, k) => `${(k * 7) % 11}.5,${k % 4}.25,${1000 * ((k * k) % 17)},${["ant", "bee", "cat"][k % 3]}`,
  );
  await lab.open(["<b>a</b>,b,c,kind", ...rows].join("\n"));
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("columnheader").first()).toHaveText("<b>a</b>");
  await dialog.getByLabel("x₂").selectOption("c");
  await expect.poll(() => dialog.getByLabel("x₂").inputValue()).toBe("c");
  await dialog.getByLabel("Class +1").selectOption("ant");
  await dialog.getByLabel("Class −1").selectOption("cat");
  await expect(dialog).toContainText("20 points read. Rows of other classes left out: 10.");
  await lab.press("Import");
  await lab.use(page.getByRole("button", { name: "Separate scales" }), (button) =>
    expect(button).toHaveAttribute("aria-pressed", "true"),
  );
  await lab.press("Standardise");
  expect((await lab.scene()).names).toEqual({ x1: "z(<b>a</b>)", x2: "z(c)", positive: "ant", negative: "cat" });
});

test("cells can be pasted and files dropped", async ({ lab, page }) => {
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "1\t2\t是\r\n3\t1\t否\r\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect.poll(() => count(lab)).toBe(2);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["+1 1:1 2:2\n-1 2:1\n-1 1:3\n"], "sparse"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect.poll(async () => (await lab.scene()).x1).toEqual([1, 0, 3]);
});

test("a failed import or link leaves the work untouched", async ({ lab, page, site }) => {
  await lab.click([300, 100]);
  const before = await lab.scene();
  const files = [
    [Buffer.from([80, 75, 3, 4, 0, 0, 1]), "damaged"],
    ["1,2,a\n3,inf,b", "Line 2"],
    ["1,2,1\n".repeat(200_001), "200,000"],
  ];
  for (const [content, cause] of files) {
    await lab.open(content);
    await expect(lab.alert).toContainText(cause);
  }
  for (const [link, cause] of [
    ["1.eJxtUUty", "damaged"],
    ["9.abc", "newer"],
    [`1.${"A".repeat(40_000)}`, "too large"],
  ]) {
    await page.goto(`${site}#scene=${link}`);
    await expect(lab.alert).toContainText(cause);
  }
  expect(await lab.scene()).toEqual(before);
});

test("a link reproduces a step in mid-run, after an edit and a hand-picked pair", async ({ lab, page, browser }) => {
  await lab.example("Overlap");
  await lab.choose("Rule", "platt");
  await lab.press("Step");
  await lab.click([150, 450]);
  await lab.tool("Pick pair");
  await lab.click([150, 450]);
  await page.locator(".hand .row button").first().click();
  for (const name of ["Step", "Step", "Step", "Back"]) await lab.press(name);
  await lab.topic("Every point");
  const other = driver(await browser.newPage({ locale: "en" }));
  await other.page.goto(await lab.link());
  await other.says("Step 3");
  expect(await other.scene()).toEqual(await lab.scene());
  for (const each of [lab, other]) for (let k = 0; k < 3; k++) await each.press("Step");
  expect(await other.numbers()).toBe(await lab.numbers());
  await lab.press("Share");
  await expect(page.getByAltText("QR code")).toBeVisible();
});

test("a scene too large for a link is offered as a file", async ({ lab, page }) => {
  await lab.example("Blobs", 11);
  await lab.press("Share");
  await expect(page.getByRole("dialog")).toContainText("too large for a link");
  expect(JSON.parse(await lab.download(() => lab.press("Save scene file"))).y).toHaveLength(20_000);
});

test("work survives a reload, another tab, an example and a link", async ({ lab, page, context, site }) => {
  const link = await lab.link();
  await lab.click([300, 100]);
  await lab.press("Reset");
  await lab.press("Step");
  const numbers = await lab.numbers();
  await page.reload();
  await expect.poll(lab.numbers).toBe(numbers);

  const second = driver(await context.newPage());
  await second.page.goto(site);
  await second.click([200, 100]);
  expect(await count(second)).toBe(12);
  await page.bringToFront();
  await page.reload();
  await lab.plot.waitFor();
  expect(await count(lab)).toBe(11);
  await lab.click([100, 200]);
  await lab.click([100, 300]);

  await page.goto(link);
  await expect.poll(() => count(lab)).toBe(10);
  await lab.example("Moons");
  await page.reload();
  await lab.press("Examples");
  await expect(page.locator(".works li")).toHaveText([/^13 points/, /^12 points/]);
  await page.getByRole("button", { name: /^13 points/ }).click();
  await expect.poll(() => count(lab)).toBe(13);
});

test("a link stays in the address, a reload keeps the work on it, and Back goes back", async ({ lab, page }) => {
  const welcome = await lab.link();
  await lab.example("Moons");
  const moons = await lab.link();
  await page.goto(welcome);
  await lab.click([300, 100]);
  await page.reload();
  await lab.plot.waitFor();
  expect([page.url(), await count(lab)]).toEqual([welcome, 11]);
  await page.goto(moons);
  await expect.poll(() => count(lab)).toBe(60);
  await page.goBack();
  await expect.poll(() => count(lab)).toBe(11);
});

test("an edit made just before the tab closes is kept", async ({ lab, page, context, site }) => {
  await lab.click([300, 100]);
  await page.close({ runBeforeUnload: true });
  const next = driver(await context.newPage());
  await next.page.goto(site);
  await next.plot.waitFor();
  expect(await count(next)).toBe(11);
});

test("every figure, the points and the worksheet export", async ({ lab, page }) => {
  await lab.example("Li Hang, example 7.1");
  await lab.press("Export");
  // Three points cannot be cross-validated. The Test panel's own tests export a map.
  const rows = page.getByRole("dialog").locator("tbody tr");
  await rows.filter({ hasText: "Map of" }).getByText("SVG").click();
  await expect(lab.alert).toContainText(/too few points|needs a second point/);
  for (const row of await rows.filter({ hasNotText: "Map of" }).all()) {
    const png = await lab.download(() => row.getByText("PNG").click());
    expect([png.toString("latin1", 1, 4), png.length > 3000]).toEqual(["PNG", true]);
    const svg = String(await lab.download(() => row.getByText("SVG").click()));
    const parse = (text) =>
      new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("svg > text").length;
    expect(await page.evaluate(parse, svg)).toBeGreaterThan(2);
  }
  const text = async (name) => String(await lab.download(() => lab.press(name)));
  expect(await text("Points with α (CSV)")).toContain("3.0,3.0,1,0.25,1.0,0.0,on_margin");
  expect(await text("Worksheet")).not.toContain("\\tfrac{1}{4}");
  expect(await text("Answer key")).toContain("\\tfrac{1}{4}");
  expect(await text("Both as LaTeX")).toContain("\\section*{Answer key}");
});

test("the scikit-learn script reproduces the result", async ({ lab }) => {
  const python = process.env.SMOLAB_PYTHON;
  test.skip(!python, "SMOLAB_PYTHON names no Python with scikit-learn");
  for (const name of ["Li Hang, exercise 7.2", "Overlap", "Moons", "XOR"]) {
    await lab.example(name);
    const { run } = await lab.scene();
    await lab.press("Export");
    const input = await lab.download(() => lab.press("scikit-learn script"));
    await lab.press("Close");
    const { stdout, stderr } = spawnSync(python, ["-"], { input, encoding: "utf8" });
    expect(stderr).toBe("");
    expect(Number(stdout.match(/b = (.*)/)[1])).toBeCloseTo(run.b, 2);
    for (const [point, alpha] of run.alpha)
      expect(Number(stdout.match(`point ${point + 1} = (.*)`)?.[1] ?? 0)).toBeCloseTo(alpha, 1);
  }
});
