// Compiles the WebAssembly modules: the npm API's into lib/, the page's two into build/.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, output, root, start, tool } from "./run.mjs";
import { installPackages, installWasmTarget } from "./setup.mjs";

/**
 * The first load has a budget of 750 KB gzipped. Optimising the crate itself for size would triple frame times.
 * A setting for `package."*"` would also optimise the macros, which takes a minute.
 */
const SMALLER = ["--config", 'profile.wasm.opt-level="s"', "--config", "profile.wasm.package.smolab.opt-level=2"];

/** SMOLAB_QUICK=1 trades the modules' speed and size for a rebuild in seconds, and keeps their functions' names. */
const PROFILE = process.env.SMOLAB_QUICK ? "quick" : "wasm";

/**
 * Compiles modules side by side, since optimising one keeps only one core busy. Cargo locks its folder, so each
 * has its own.
 * @param {Partial<Record<"wasm" | "page" | "worker", string>>} folders where each feature's module goes
 */
async function compile(folders) {
  installPackages();
  installWasmTarget();
  const metadata = output("cargo", ["metadata", "--no-deps", "--format-version", "1"]) ?? fail("cargo failed.");
  const target = JSON.parse(metadata).target_directory;
  console.error("Compiling Rust to WebAssembly. The first time takes a few minutes.");
  // Fetched once, so that the builds do not queue for the download.
  await start("cargo", ["fetch", "--locked", "--quiet"]);
  const bindgen = start(
    "cargo",
    [
      "build",
      "--locked",
      "--quiet",
      "--package",
      "smolab-bindgen",
      "--examples",
      "--profile",
      "tool",
      "--target-dir",
      target,
    ],
    "Rust needs a C compiler and linker for this.",
  );
  const modules = Object.entries(folders).map(async ([feature, folder]) => {
    const own = join(target, `module-${feature}`);
    await start("cargo", [
      ...["rustc", "--locked", "--quiet", "--lib", "--crate-type", "cdylib", "--profile", PROFILE, "--target-dir", own],
      ...["--target", "wasm32-unknown-unknown", "--no-default-features", "--features", feature],
      ...(feature === "page" ? SMALLER : []),
    ]);
    await bindgen;
    const module = join(own, "wasm32-unknown-unknown", PROFILE, "smolab.wasm");
    await start(join(target, "tool/examples/smolab-bindgen"), [
      module,
      folder,
      // The page's module is split by its functions' names, and loses them then.
      ...(PROFILE === "quick" || feature === "page" ? ["--keep-names"] : []),
    ]);
  });
  await Promise.all(modules);
}

/** The module is inlined, so that Node and every bundler load it with no configuration. */
export async function buildApi() {
  await compile({ wasm: "lib" });
  const base64 = readFileSync(join(root, "lib/smolab_bg.wasm"), "base64");
  writeFileSync(join(root, "lib/bytes.js"), `export default "${base64}";\n`);
  writeFileSync(join(root, "lib/bytes.d.ts"), "declare const base64: string;\nexport default base64;\n");
  // The generated classes mention Symbol.dispose, which a user's own settings may not know.
  const types = join(root, "lib/smolab.d.ts");
  writeFileSync(types, `/// <reference lib="esnext.disposable" />\n${readFileSync(types, "utf8")}`);
  tool("typescript", "tsc", ["-p", "api"]);
}

export const buildPageModules = () => compile({ page: "build/page", worker: "build/worker" });
