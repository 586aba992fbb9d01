// The player and the editor, against reloads, second tabs, links, files and the user's own work.

import { readFileSync } from "node:fs";
import { driver, expect, test } from "./lab";
import { student } from "./lessons";

const TRIO = { x1: [3, 4, 1], x2: [3, 3, 1], y: [1, 1, -1], c: "inf" };
const lessonOf = (...cards) => ({
  lesson: 1,
  title: "Mine",
  cards: cards.map((card) => ({ scene: TRIO, text: "", ...card })),
});

test("only a first visit is invited, and nothing blocks it", async ({ lab, page }) => {
  await expect(page.getByText("New to this?")).toBeVisible();
  await lab.press("Reset");
  await lab.says("Step 0");
  await page.reload();
  await lab.says("Step 0");
  await expect(page.getByText("New to this?")).toHaveCount(0);
});

test("leaving returns to the user's own scene, step, panel and undo, whatever the lesson did", async ({
  lab,
  page,
}) => {
  const me = student(lab);
  await lab.click([150, 150]);
  for (const name of ["Reset", "Step", "Step"]) await lab.press(name);
  await lab.topic("Every point");
  const before = await lab.scene();
  await lab.press("Learn");
  await me.press("Start");
  await me.press("skip");
  await lab.click([150, 150]);
  await expect(me.region).toContainText("There are 9 melons");
  await me.press("leave");
  await expect(me.region).toHaveCount(0);
  await lab.says("Step 2");
  expect(await lab.scene()).toEqual(before);
  await lab.press("Undo");
  expect((await lab.scene()).y).toHaveLength(10);
  await lab.press("Redo");

  // The same through a reload inside the lesson, and the browser's Back.
  await lab.press("Learn");
  await me.press("3. Support vectors");
  await page.reload();
  await expect(me.region).toContainText("Point 4 is a long way");
  await page.goBack();
  await expect(me.region).toHaveCount(0);
  expect((await lab.scene()).x1).toEqual(before.x1);
  await lab.press("Examples");
  await expect(page.locator(".works li")).toHaveCount(1);
});

test("typed answers, hints and progress survive a reload, and reach a second tab", async ({
  lab,
  page,
  site,
  context,
}) => {
  const me = student(lab);
  await page.goto(`${site}#lesson=1&card=2`);
  await expect(me.region).toContainText("There are 8 melons");
  await lab.click([150, 150]);
  await page.reload();
  await expect(me.region).toContainText("There are 9 melons");
  await me.press("skip");
  await me.press("hint");
  await me.type(["3/"]);
  await page.reload();
  await expect(me.region.getByRole("textbox")).toHaveValue("3/");
  await expect(me.region.locator(".hint")).toHaveCount(1);

  const other = student(driver(await context.newPage()));
  await other.region.page().goto(`${site}#lesson=1&card=3`);
  await other.type(["2"]);
  await me.isRight();
  await me.press("next");
  await me.type(["2.5"]);
  await other.press("next");
  await other.isRight();
});

test("nothing gives an answer away until the student has tried", async ({ lab, page }) => {
  const me = student(lab);
  await lab.open(lessonOf({ goal: { type: "numbers", ask: ["w1", "w2", "b"], atOptimum: true } }));
  await expect(me.button("skip")).toBeVisible();
  await lab.plot.hover({ position: Object.fromEntries((await me.find(1)).map((at, k) => ["xy"[k], at])) });
  const blank = await lab.plot.screenshot();
  for (const key of ["s", "r", "ArrowRight", " ", "4"]) await page.keyboard.press(key);
  expect(await lab.plot.screenshot()).toEqual(blank);
  expect(await page.locator("main").innerText()).not.toMatch(/1\/2|0\.5|−2|α/);
  await lab.press("Export");
  await expect(page.getByRole("dialog").getByRole("button")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(me.button("show")).toHaveCount(0);

  await me.type(["1/4", "1/4", "-1"]);
  await expect(me.reason).toContainText("point 1 has");
  await me.press("show");
  await lab.says("w = (1/2, 1/2)");
  await lab.press("Export");
  await expect(page.getByRole("button", { name: /CSV/ })).toBeVisible();
});

test("a card's scene can be taken into the lab, unsolved while its question is open", async ({ lab, page, site }) => {
  const me = student(lab);
  await lab.click([150, 150]);
  await page.goto(`${site}#lesson=homework`);
  await me.press("Open in the lab");
  await expect(me.region).toHaveCount(0);
  await lab.says("Step 0");
  expect((await lab.scene()).x1).toEqual(TRIO.x1);
  await lab.press("Undo");
  expect((await lab.scene()).y).toHaveLength(11);
});

test("a lecturer builds a lesson of five cards, shares it and presents it", async ({ lab, page, browser, site }) => {
  const me = student(lab);
  const addCard = async (caption, asks) => {
    await me.press("Add this scene as a card");
    await me.region.getByLabel("Caption").fill(caption);
    if (asks) await lab.choose("Ask", { label: asks });
  };
  await lab.press("Learn");
  await me.press("New lesson");
  await me.region.getByLabel("Title").fill("Week 7");
  await lab.open(TRIO);
  await lab.says("w = (1/2, 1/2)");
  await addCard("Which points hold the band?", "Click the support vectors");
  await expect(me.region).toContainText("points 1, 3.");
  await addCard("Find $w$ and $b$.", "Give w and b");
  await lab.press("Reset");
  await addCard("One step.", "Work a step");
  await addCard("Be quick.", "Reach the optimum");
  await addCard("Watch SMO: step [[step]].");
  for (let k = 0; k < 4; k++) await me.press("Up");
  await me.press("Delete card");
  await me.press("Undo that");
  await page.reload();
  await expect(me.region.locator(".entry")).toHaveText([/Watch/, /Which/, /Find/, /One step/, /Be quick/]);
  const link = await lab.link();

  // The draft is listed once, however often it was saved.
  await me.press("All lessons");
  await expect(me.button("Week 7")).toHaveCount(1);
  await me.press("Week 7");
  await me.press("Play the lesson");
  await lab.press("Present");
  await page.keyboard.press("PageDown");
  await expect(me.region).toContainText("Watch SMO: step 1.");
  for (let clicks = 0; clicks < 9 && !(await me.region.innerText()).includes("Which"); clicks++)
    await page.keyboard.press("PageDown");
  await page.keyboard.press("PageDown");
  await expect(me.region).toContainText("points 1, 3.");
  await page.keyboard.press("PageDown");
  await expect(me.region).toContainText("Find");
  await page.keyboard.press("PageUp");
  await expect(me.region).toContainText("Which");

  const phone = await browser.newPage({ viewport: { width: 390, height: 844 }, locale: "en-GB" });
  const pupil = student(driver(phone));
  expect(link.startsWith(site)).toBe(true);
  await phone.goto(link);
  await pupil.press("next");
  await pupil.click(1, 3);
  await pupil.press("check");
  await pupil.press("next");
  await pupil.type(["1", "0", "-2"]);
  await expect(pupil.reason).toContainText("a lower one is possible");
  await pupil.type(["0.5", "1/2", "−2"]);
  await pupil.press("next");
  await pupil.type(["8", "0", "inf", "1/4", "1/4"]);
  await pupil.press("next");
  await pupil.press("skip");
  await expect(pupil.region).toContainText("You got 3 of 4.");
  await phone.emulateMedia({ media: "print" });
  await expect(phone.locator("canvas.plot")).toBeHidden();
  await expect(pupil.region.locator("li")).toContainText(["Right first time", "0.5; 1/2; −2", "8; 0; inf", "Skipped"]);
  await phone.close();
});

test("a copy of ours is the lecturer's to change, and leaves ours as it was", async ({ lab, page, site }) => {
  const me = student(lab);
  await page.goto(`${site}#lesson=contents`);
  await lab.choose("Start from a copy of…", "homework");
  await me.region.locator(".entry").first().click();
  await me.region.getByLabel("Caption").fill("Mine alone");
  const { cards } = await me.file();
  expect([cards.length, cards[0].text, cards[1].text.length]).toEqual([6, "Mine alone", 2]);
  await page.goto(`${site}#lesson=homework`);
  await expect(me.region).toContainText("hard-margin SVM");
});

test("a caption is text and formulas, and runs or fetches nothing", async ({ lab, page }) => {
  const markup = '<img src="/pixel" onerror="document.title=1"> <script>document.title=1</script> $5 and $10';
  const text = `${markup} $\\href{javascript:alert(1)}{x}$ $\\includegraphics{/pixel}$ $\\htmlStyle{background:url(/pixel)}{x}$ $\\def\\a{\\a\\a}\\a$`;
  await lab.open({ ...lessonOf({ text, goal: { type: "numbers", ask: [markup, "constructor"] } }), title: markup });
  const { region } = student(lab);
  await expect(region.locator(".caption").first()).toContainText(markup);
  await expect(region.locator(".katex")).toHaveCount(3);
  await expect(region.locator("a, img, script, [style*=url]")).toHaveCount(0);
  expect(await page.title()).toContain("SMO Lab");
});

test("a bad lesson is refused by name, and nothing is lost", async ({ lab, page, site }) => {
  await lab.click([150, 150]);
  for (const [lesson, cause] of [
    [{ ...lessonOf({}), lesson: 2 }, "newer"],
    [lessonOf({}, { goal: { type: "optimum", steps: 0 } }), "cards.1.goal.steps"],
    [lessonOf({}, { scene: { ...TRIO, c: -1 } }), "Card 2"],
    [lessonOf(...Array(101).fill({})), "100"],
  ]) {
    await lab.open(lesson);
    await expect(lab.alert).toContainText(cause);
  }
  await page.goto(`${site}#lesson=${readFileSync("tests/frozen/lesson-link-v1.txt", "utf8").slice(0, 200)}`);
  await expect(lab.alert).toContainText("damaged");
  await page.goto(`${site}#lesson=13`);
  await expect(lab.alert).toContainText("no lesson “13”");
  expect((await lab.scene()).y).toHaveLength(11);
});

test("the frozen lesson opens whole, from its link and however its file was saved", async ({ lab, page, site }) => {
  const me = student(lab);
  const text = readFileSync("tests/frozen/lesson-v1.json", "utf8");
  await page.goto(`${site}#lesson=${readFileSync("tests/frozen/lesson-link-v1.txt", "utf8").trim()}`);
  await expect(me.region).toContainText("1/7");
  expect(await me.file()).toEqual(JSON.parse(text));
  for (const encoding of ["utf8", "utf16le"]) {
    await me.press("leave");
    await lab.open(Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, encoding));
    await expect(me.region).toContainText("1/7");
    await page.reload();
    expect(await me.file()).toEqual(JSON.parse(text));
  }
});
