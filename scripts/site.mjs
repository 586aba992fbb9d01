// Builds the static site into dist/.

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { root, tool } from "./run.mjs";
import { buildPageModules } from "./wasm.mjs";

export async function buildSite() {
  await buildPageModules();
  // The type check is part of the build, because a missing translation is a type error.
  tool("typescript", "tsc", ["-p", "www"]);
  tool("vite", "vite", ["build"]);
  tool("vite", "vite", ["build", "--mode", "single"]);
  copyFileSync(join(root, "build/single/index.html"), join(root, "dist/smolab.html"));
}
