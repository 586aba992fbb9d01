// Compiles the WebAssembly modules: the npm API's into lib/, the page's two into build/.

import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, output, root, start, tool } from "./run.mjs";
import { installPackages, installWasmTarget } from "./setup.mjs";

/** SMOLAB_QUICK=1 trades the modules' speed and size for a rebuild in seconds, and keeps their functions' names. */
const QUICK = process.env.SMOLAB_QUICK ? "quick" : undefined;

/**
 * Compiles modules side by side, since optimising one keeps only one core busy. Cargo locks its folder, so each
 * has its own.
 * @param {Partial<Record<"wasm" | "page" | "worker", string>>} folders where each feature's module goes
 * @param {string} profile
 * @param {string} [libraries] a feature with the libraries of all these modules, which are then built only once
 */
async function compile(folders, profile, libraries) {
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
      ...["build", "--locked", "--quiet", "--package", "smolab-bindgen", "--examples"],
      ...["--profile", "tool", "--target-dir", target],
    ],
    "Rust needs a C compiler and linker for this.",
  );
  const home = (/** @type {string} */ feature) => join(target, `module-${feature}`);
  const built = (/** @type {string} */ feature) =>
    join(home(feature), "wasm32-unknown-unknown", profile, "smolab.wasm");
  /** @type {(feature: string, folder: string, ...flags: string[]) => Promise<unknown>} */
  const cargo = (feature, folder, ...flags) =>
    start("cargo", [
      ...["rustc", "--locked", "--quiet", "--lib", "--crate-type", "cdylib", "--profile", profile],
      ...["--target-dir", folder, "--target", "wasm32-unknown-unknown", "--no-default-features"],
      ...["--features", feature, "--", ...flags],
    ]);

  const [first, ...others] = Object.keys(folders);
  if (libraries && first && others.every((feature) => !existsSync(built(feature)))) {
    await cargo(libraries, home(first), "-C", "opt-level=0");
    // Cargo tells by their times that the copies are up to date.
    for (const feature of others) cpSync(home(first), home(feature), { recursive: true, preserveTimestamps: true });
  }
  const modules = Object.entries(folders).map(async ([feature, folder]) => {
    await cargo(feature, home(feature));
    await bindgen;
    // The page's module is split by its functions' names, and loses them then.
    const flags = QUICK || feature === "page" ? ["--keep-names"] : [];
    await start(join(target, "tool/examples/smolab-bindgen"), [built(feature), folder, ...flags]);
  });
  await Promise.all(modules);
}

/** The module is inlined, so that Node and every bundler load it with no configuration. */
export async function buildApi() {
  await compile({ wasm: "lib" }, QUICK ?? "wasm");
  const base64 = readFileSync(join(root, "lib/smolab_bg.wasm"), "base64");
  writeFileSync(join(root, "lib/bytes.js"), `export default "${base64}";\n`);
  writeFileSync(join(root, "lib/bytes.d.ts"), "declare const base64: string;\nexport default base64;\n");
  // The generated classes mention Symbol.dispose, which a user's own settings may not know.
  const types = join(root, "lib/smolab.d.ts");
  writeFileSync(types, `/// <reference lib="esnext.disposable" />\n${readFileSync(types, "utf8")}`);
  tool("typescript", "tsc", ["-p", "api"]);
}

export const buildPageModules = () =>
  compile({ page: "build/page", worker: "build/worker" }, QUICK ?? "site", "site-libraries");
