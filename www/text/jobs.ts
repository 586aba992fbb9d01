import type { Row } from ".";

export const jobText = {
  tryAgain: ["Try again", "重试"],
} as const satisfies Record<string, Row>;
