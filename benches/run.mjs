// `npm run bench` runs every part; `npm run bench -- PART [OPTIONS]` runs one.

import { fail } from "../scripts/run.mjs";

/** @type {Record<string, () => Promise<{ bench: (args: string[]) => Promise<void> }>>} */
const parts = {
  solve: () => import("./solve.mjs"),
  growth: () => import("./growth.mjs"),
  tune: () => import("./tune.mjs"),
  page: () => import("./page.mjs"),
  command: () => import("./command.mjs"),
};

const [name, ...args] = process.argv.slice(2);
for (const part of name ? [name] : Object.keys(parts)) {
  const load =
    parts[part] ?? fail(`the benchmark has no part "${part}". Choose from: ${Object.keys(parts).join(", ")}.`);
  await (await load()).bench(args);
}
