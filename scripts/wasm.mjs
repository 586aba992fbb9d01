// Compiles the WebAssembly modules: the npm API's into lib/, the page's two into build/.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, output, root, run, tool } from "./run.mjs";
import { installPackages, installWasmBindgen, installWasmTarget } from "./setup.mjs";

/** The first load has a budget of 600 KB gzipped. Optimising the crate itself for size would triple frame times. */
const SMALLER = ["--config", "profile.wasm.opt-level=2", "--config", 'profile.wasm.package."*".opt-level="s"'];

/** SMOLAB_QUICK=1 trades the modules' speed and size for a rebuild in seconds. */
const PROFILE = process.env.SMOLAB_QUICK ? "quick" : "wasm";

/**
 * @param {"wasm" | "page" | "worker"} feature
 * @param {string} folder
 */
function compile(feature, folder) {
  installPackages();
  installWasmTarget();
  const bindgen = installWasmBindgen();
  const metadata = output("cargo", ["metadata", "--no-deps", "--format-version", "1"]) ?? fail("cargo failed.");
  // A folder for each module, so that neither build undoes the other.
  const target = join(JSON.parse(metadata).target_directory, `module-${feature}`);
  run("cargo", [
    ...["rustc", "--locked", "--lib", "--crate-type", "cdylib", "--profile", PROFILE, "--target-dir", target],
    ...["--target", "wasm32-unknown-unknown", "--no-default-features", "--features", feature],
    ...(feature === "page" ? SMALLER : []),
  ]);
  const module = join(target, "wasm32-unknown-unknown", PROFILE, "smolab.wasm");
  const trim = ["--omit-default-module-path", "--remove-producers-section"];
  if (PROFILE === "wasm") trim.push("--remove-name-section");
  run(bindgen, [module, "--target", "web", "--out-dir", folder, ...trim]);
}

/** The module is inlined, so that Node and every bundler load it with no configuration. */
export function buildApi() {
  compile("wasm", "lib");
  const base64 = readFileSync(join(root, "lib/smolab_bg.wasm"), "base64");
  writeFileSync(join(root, "lib/bytes.js"), `export default "${base64}";\n`);
  writeFileSync(join(root, "lib/bytes.d.ts"), "declare const base64: string;\nexport default base64;\n");
  // The generated classes mention Symbol.dispose, which a user's own settings may not know.
  const types = join(root, "lib/smolab.d.ts");
  writeFileSync(types, `/// <reference lib="esnext.disposable" />\n${readFileSync(types, "utf8")}`);
  tool("typescript", "tsc", ["-p", "api"]);
}

export function buildPageModules() {
  compile("page", "build/page");
  compile("worker", "build/worker");
}
