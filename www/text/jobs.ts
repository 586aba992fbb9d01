import type { Row } from ".";

export const jobText = {
  seekingC: ["Looking for the largest C that can be proved…", "正在寻找能够证明最优的最大 C……"],
  useProvableC: ["Use C = {0}, the largest that can be proved", "改用 C = {0}（能够证明最优的最大值）"],
  noProvableC: ["No smaller C helps. Try another kernel or γ.", "减小 C 也无济于事。请换一个核函数或 γ。"],
  tryAgain: ["Try again", "重试"],
} as const satisfies Record<string, Row>;
