import { readFileSync } from "node:fs";
import { driver, expect, test } from "./lab";

const file = (name) => readFileSync(`tests/tables/${name}`);
const notice = (page) => page.locator(".notice");
const pick = (page, name, option) => page.getByRole("dialog").getByLabel(name, { exact: true }).selectOption(option);

test("binary files open, and a workbook's sheet can be chosen afterwards", async ({ lab, page }) => {
  for (const name of ["trees.mat", "trees.npy", "trees.ods", "trees.xlsx"]) {
    await lab.press("Clear");
    await lab.open(file(name));
    await expect.poll(async () => (await lab.scene()).x1).toEqual([1.5, -2, 1.234, 4, 5]);
  }
  await expect(notice(page)).toContainText("sheet “数据” of 4");
  await lab.press("Change columns…");
  await pick(page, "Sheet", "About");
  await expect(page.getByRole("dialog")).toContainText("No data was found");
  await pick(page, "Sheet", "Other");
  await lab.press("Import");
  expect(await lab.scene()).toMatchObject({ x1: [7, 9], names: { x1: "p", positive: "true" } });
  await lab.open(Buffer.from("MATLAB 7.3 MAT-file"));
  await expect(lab.alert).toContainText("-v7");
});

test("unused columns are named, and quick changes all hold", async ({ lab, page }) => {
  await lab.open("x1,x2,x3,x4,y\n1,2,3,4.5,1\n5,6,7,8,0\n");
  await expect(notice(page)).toContainText("Columns not used: x3, x4.");
  await lab.press("Dismiss");
  await lab.press("Change columns…");
  await expect(page.getByRole("img", { name: "The points as they will be read" })).toBeVisible();
  await pick(page, "x₁", "x2");
  await expect(page.getByRole("dialog")).toContainText("Column x2 is chosen twice");
  await expect(page.getByRole("button", { name: "Import" })).toBeDisabled();
  await page.evaluate(() => {
    for (const [name, value] of Object.entries({ "x₁": "x4", "x₂": "x3", "Class +1": "0" })) {
      const list = document.querySelector(`dialog select[aria-label="${name}"]`);
      list.value = value;
      list.dispatchEvent(new Event("change", { bubbles: true }));
    }
  });
  await lab.press("Import");
  expect(await lab.scene()).toMatchObject({ x1: [4.5, 8], x2: [3, 7], y: [-1, 1] });
  await lab.press("Change columns…");
  await expect(page.getByRole("dialog").getByLabel("x₁")).toHaveValue("x4");
});

test("the encoding follows the locale, and can be picked", async ({ lab, page, browser, site }) => {
  await lab.open(file("forms/korean.csv"));
  await expect(notice(page)).toContainText("The text was read as");
  await lab.press("Change columns…");
  await pick(page, "Encoding", "EUC-KR");
  await lab.press("Import");
  const { y, names } = await lab.scene();
  expect(names).toMatchObject({ x1: "길이", positive: "예" });

  const inKorea = driver(await browser.newPage({ locale: "ko" }));
  await inKorea.page.goto(site);
  await inKorea.open(file("forms/korean.csv"));
  await expect.poll(inKorea.scene).toMatchObject({ y, names });
});

test("many classes open as they are, and two columns offer regression or outliers", async ({ lab, page }) => {
  await lab.open(readFileSync("tests/family/four.csv"));
  const others = [
    [2, "cedar"],
    [3, "elm"],
  ];
  await expect
    .poll(async () => (await lab.scene()).names)
    .toMatchObject({ negative: "ash", positive: "birch", others });
  await lab.open(readFileSync("tests/family/wave.csv"));
  await lab.press("Import");
  expect((await lab.scene()).task).toEqual({ type: "regress", epsilon: 0.1 });
  await lab.says("Optimal");
  await lab.press("Change columns…");
  await pick(page, "Task", "one_class");
  await lab.press("Import");
  expect(await lab.scene()).toMatchObject({ task: { type: "one_class" }, kernel: { type: "rbf" } });
  await lab.says("Optimal");
});

test("a first row that could be pandas' header is asked about", async ({ lab, page }) => {
  await lab.open("0,1,2\n3,4,2\n5,6,1\n");
  await expect(page.getByRole("dialog")).toContainText("2 points read");
  await pick(page, "First row", "point");
  await lab.press("Import");
  expect((await lab.scene()).x1).toEqual([0, 3, 5]);
});
