import { copyFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { driver, expect, picture, test } from "./lab";

test("the single file works from disk with no network", async ({ page, context, faults: _ }, info) => {
  copyFileSync("dist/smolab.html", info.outputPath("stick.html"));
  await context.setOffline(true);
  await page.goto(pathToFileURL(info.outputPath("stick.html")).href);
  const lab = driver(page);
  await lab.press("Back");
  await expect(page.locator(".beat .katex").first()).toBeVisible();
  await lab.open("3,3,1\n4,3,1\n1,1,0\n");
  await lab.says("w = (1/2, 1/2)");
  await lab.topic("A second opinion");
  await expect(page.getByRole("row", { name: /QP, dual/ })).toContainText("(0.5, 0.5)");
  await page.reload();
  await lab.says("w = (1/2, 1/2)");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("taps, drags and pinches, with no sideways scroll", async ({ lab, page, context }) => {
    const cdp = await context.newCDPSession(page);
    const touch = async (type, ...places) => {
      const touchPoints = (await Promise.all(places.map(lab.at))).map(([x, y], id) => ({ x, y, id }));
      await cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
      await lab.frames();
    };
    const spread = async () => {
      const pixels = await picture(lab);
      return Math.round(pixels.marks(1)[0][0] - pixels.marks(-1)[0][0]);
    };
    await page.getByRole("button", { name: "Clear" }).tap();
    await lab.plot.tap({ position: { x: 220, y: 180 } });
    await page.getByRole("radio", { name: "Class −1" }).tap();
    await lab.plot.tap({ position: { x: 100, y: 180 } });
    await lab.says("Optimal");
    await touch("touchStart", [100, 180]);
    await touch("touchMove", [160, 180]);
    await touch("touchEnd");
    expect(Math.abs((await spread()) - 60)).toBeLessThan(3);
    await touch("touchStart", [150, 250], [230, 250]);
    await touch("touchMove", [110, 250], [270, 250]);
    await touch("touchEnd");
    expect(Math.abs((await spread()) - 120)).toBeLessThan(5);
    expect((await lab.scene()).y).toEqual([1, -1]);
    await expect(page.getByRole("button", { name: "Play" })).toBeInViewport();

    await lab.example("XOR");
    await lab.press("Back");
    const overflow = () =>
      page.evaluate(() =>
        Math.max(
          document.documentElement.scrollWidth - 390,
          ...[...document.querySelectorAll(".drawer, .panel, dialog")].map((e) => e.scrollWidth - e.clientWidth),
        ),
      );
    await lab.everyTopic(async (title) => expect(await overflow(), title).toBe(0));
    for (const name of ["Examples", "Share", "Export", "Help"]) {
      await lab.press(name);
      expect(await overflow(), name).toBe(0);
      await lab.press("Close");
    }
  });
});

test("the keyboard alone edits, steps and solves", async ({ lab, page }) => {
  const keys = async (sequence) => {
    for (const key of sequence.split(" ")) await page.keyboard.press(key);
  };
  const tabTo = async (locator) => {
    for (let k = 0; k < 60 && !(await locator.evaluate((e) => e === document.activeElement)); k++) await keys("Tab");
    await expect(locator).toBeFocused();
  };
  await tabTo(page.getByRole("button", { name: "Clear" }));
  await keys("Enter");
  await tabTo(lab.plot);
  await keys("Enter 2 ArrowLeft ArrowLeft ArrowLeft Enter ArrowDown ArrowDown Enter");
  await lab.says("Optimal");
  const added = await lab.scene();
  expect(added.y).toEqual([1, -1, -1]);
  await keys("Delete n Shift+ArrowRight");
  expect((await lab.scene()).x1[0]).toBeGreaterThan(added.x1[0]);
  await keys("x");
  expect((await lab.scene()).y).toEqual([-1, -1]);
  await keys("Control+z Tab r ArrowRight");
  await expect(page.locator("p.unseen[aria-live]")).toContainText("Step 1: points 1 and 2");
  await keys("ArrowLeft s");
  await lab.says("Optimal");
  await tabTo(page.getByRole("tab", { name: "Step" }));
  await keys("ArrowRight");
  await expect(page.getByRole("tabpanel", { name: "Margin" })).toBeVisible();
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ lab, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(axe.source);
    const audit = async () => {
      await page.waitForLoadState("networkidle");
      const { violations } = await page.evaluate(() => window.axe.run());
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    };
    await audit();
    await lab.example("Exercise 7.2 with C = 1");
    await lab.press("Back");
    await lab.tool("Pick pair");
    await lab.everyTopic(audit);
    for (const name of ["More", "More tools", "Options"]) {
      await page.getByRole("button", { name, exact: true }).click();
      await audit();
      await page.keyboard.press("Escape");
    }
    for (const name of ["Examples", "Share", "Export", "Help"]) {
      await lab.press(name);
      await audit();
      await lab.press("Close");
    }
    await lab.open("a,b,c,d\n1,2,3,x\n4,5,7,y\n2,2,9,z");
    await page.getByRole("dialog").waitFor();
    await audit();
  });
}

test("a clicker steps in presenter mode", async ({ lab, page }) => {
  await lab.press("Present");
  await page.keyboard.press("PageUp");
  await lab.says("Step 4");
  await page.keyboard.press("PageDown");
  await lab.says("Step 5");
  await expect(lab.status).toBeInViewport({ ratio: 0.99 });
  await lab.press("Clear");
  await lab.click([400, 200]);
  const [[x, y]] = (await picture(lab)).marks(1).slice(-1);
  expect(Math.hypot(x - 400, y - 200)).toBeLessThan(2);
});

test("an embedded page can hide its panels and lock its points", async ({ lab, page, site }) => {
  await lab.press("Share");
  await page.getByLabel("Lock the points").check();
  await page.getByLabel("Hide the panels").check();
  const body = `<link rel="icon" href="data:,">${await page.getByLabel("For a course page").inputValue()}`;
  await page.route(`${site}course`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${site}course`);
  const frame = page.frameLocator("iframe");
  await frame.getByLabel("Plot").click({ position: { x: 200, y: 100 } });
  await frame.getByRole("button", { name: "Back" }).click();
  await expect(frame.getByRole("status")).toContainText("Step 4");
  await expect(frame.locator("[role=tab], input[type=file], [aria-label=Clear]")).toHaveCount(0);
});

test("a panic shows a message and recovers the scene", async ({ lab, page }) => {
  await lab.click([300, 100]);
  const before = await lab.scene();
  await page.evaluate(() => {
    let hasPanicked = false;
    addEventListener("click", () => {
      CanvasRenderingContext2D.prototype.stroke = () => {
        hasPanicked = true;
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
    // Until the reload, every call into the dead module throws, and reports of that race the reload. Errors of the
    // reloaded page still count.
    for (const type of ["error", "unhandledrejection"])
      addEventListener(type, (event) => hasPanicked && event.preventDefault());
  });
  await page.getByRole("button", { name: "Back" }).click();
  await expect(lab.alert).toContainText("restored your scene");
  expect((await lab.scene()).x1).toEqual(before.x1);
});
