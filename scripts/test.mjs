// `npm test`: everything. Names after `--` choose among lint, rust, page and node.

import { installBrowser } from "./browser.mjs";
import { fail, output, run, tool } from "./run.mjs";
import { installPackages, installWasmTarget } from "./setup.mjs";
import { buildSite } from "./site.mjs";
import { buildApi } from "./wasm.mjs";

/** Each set of features that is built on its own, and the target that it is built for. */
const BUILDS = [
  ["--all-targets"],
  ["--package", "smolab-bindgen", "--examples"],
  ["--no-default-features"],
  ...["wasm", "page", "worker"].map((feature) => [
    "--no-default-features",
    "--features",
    feature,
    "--target",
    "wasm32-unknown-unknown",
  ]),
];

let isBuilt = false;

async function build() {
  if (isBuilt) return;
  await Promise.all([buildSite(), buildApi()]);
  isBuilt = true;
}

/** @type {Record<string, () => void | Promise<void>>} */
const parts = {
  async lint() {
    installWasmTarget();
    if (!output("cargo", ["clippy", "--version"]) || !output("cargo", ["fmt", "--version"])) {
      run(
        "rustup",
        ["component", "add", "clippy", "rustfmt"],
        "Install clippy and rustfmt the way you installed Rust.",
      );
    }
    run("cargo", ["fmt", "--all", "--check"]);
    for (const args of BUILDS) run("cargo", ["clippy", "--locked", ...args, "--", "-D", "warnings"]);
    tool("@biomejs/biome", "biome", ["ci", "--error-on-warnings"]);
    // The types of the source come from the modules.
    await build();
    tool("typescript", "tsc", []);
  },
  rust() {
    run("cargo", ["test", "--locked"]);
  },
  async page() {
    await build();
    installBrowser();
    tool("@playwright/test", "playwright", ["test"]);
  },
  async node() {
    await build();
    run(process.execPath, ["--test", "--test-reporter=spec", "tests/api.test.mjs", "tests/docs.test.mjs"]);
  },
};

installPackages();
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
for (const name of wanted)
  await (parts[name] ?? fail(`there is no part "${name}"; try ${Object.keys(parts).join(", ")}.`))();
