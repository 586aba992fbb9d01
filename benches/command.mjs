// The `smo` command, from start to exit, on small and large files.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { executable } from "../scripts/run.mjs";
import { table } from "./markdown.mjs";
import { generate } from "./solve/workloads.mjs";

const SIZES = [20, 2000, 200_000];
const COMMANDS = [
  "solve points.csv",
  "solve scene.json --json",
  "solve points.csv --kernel rbf",
  "trace points.csv",
  "plot points.csv",
];

export async function bench() {
  const [smo, scratch] = [executable(["build", "--release"]), mkdtempSync(join(tmpdir(), "smolab-"))];
  const columns = SIZES.map((size) => {
    const scene = generate({ shape: "mislabelled", kernel: { type: "linear" }, c: 1, size }, 1);
    // Short decimals, so that the smallest trace is in exact fractions.
    const rows = scene.y.map((y, k) => `${scene.x1[k]?.toFixed(3)},${scene.x2[k]?.toFixed(3)},${y}\n`);
    writeFileSync(join(scratch, "points.csv"), rows.join(""));
    writeFileSync(join(scratch, "scene.json"), JSON.stringify(scene));
    const time = (/** @type {string} */ command) => {
      const start = performance.now();
      execFileSync(smo, command.split(" "), { cwd: scratch, stdio: "ignore" });
      return performance.now() - start;
    };
    return COMMANDS.map((command) => Math.min(time(command), time(command), time(command)));
  });
  rmSync(scratch, { recursive: true });
  const row = table(
    "The command line, in ms",
    "command",
    ...SIZES.map((size) => `${size.toLocaleString("en")} points`),
  );
  for (const [index, command] of COMMANDS.entries())
    row(`\`smo ${command}\``, ...columns.map((times) => times[index] ?? 0));
}
