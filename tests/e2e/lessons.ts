// A lesson as a test plays it, in either language.

import { expect } from "./lab";

const WORDS = {
  check: /^(Check|检查)$/,
  hint: /^(Hint|提示)$/,
  next: /^(Next|下一张)$/,
  skip: /^(Skip|跳过)$/,
  show: /^(Show the answer|查看答案)$/,
  leave: /^(Leave the lesson|退出课程)$/,
};

export function student(lab) {
  const { page } = lab;
  const region = page.getByRole("region", { name: /^(Lesson|课程)$/ });
  const me = {
    region,
    button: (name) => region.getByRole("button", { name: WORDS[name] ?? name, exact: true }),
    press: (name) => me.button(name).click(),
    reason: region.locator(".reason"),
    isRight: () => expect(region.locator(".reply.is-right")).toBeVisible(),
    choose: (place) => region.locator(".choices button").nth(place).click(),
    async type(answers) {
      for (const [place, text] of answers.entries()) await region.getByRole("textbox").nth(place).fill(text);
      await me.press("check");
    },
    /** The pixel of the plot at a point, counted from 1, found by walking there with the keyboard. */
    async find(point) {
      await lab.plot.focus();
      const name = page.locator(".stage .card > b");
      for (let presses = 0; presses < 100; presses++) {
        await page.keyboard.press("n");
        if ((await name.textContent()).match(/\d+/)[0] === String(point)) break;
      }
      const at = await page
        .locator(".stage .card")
        .evaluate(({ style }) => [style.left, style.top].map(Number.parseFloat));
      await lab.plot.blur();
      return at;
    },
    async click(...points) {
      for (const point of points) await lab.click(await me.find(point));
    },
    /** The lesson on screen, as its file. */
    async file() {
      await page.getByRole("button", { name: /^(Share|分享)$/ }).click();
      const text = await lab.download(() => page.getByRole("button", { name: /Save as a file|存为文件/ }).click());
      await page.keyboard.press("Escape");
      return JSON.parse(text);
    },
  };
  return me;
}
