// `npm test`: everything. Names after `--` choose among lint, rust, page and node.

import { installBrowser } from "./browser.mjs";
import { fail, output, run, tool } from "./run.mjs";
import { installPackages, installWasmTarget } from "./setup.mjs";
import { buildSite } from "./site.mjs";
import { buildApi } from "./wasm.mjs";

/** Each set of features that is built on its own, and the target that it is built for. */
const BUILDS = [
  ["--all-targets"],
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

function build() {
  if (isBuilt) return;
  buildSite();
  buildApi();
  isBuilt = true;
}

/** @type {Record<string, () => void>} */
const parts = {
  lint() {
    installWasmTarget();
    if (!output("cargo", ["clippy", "--version"]) || !output("cargo", ["fmt", "--version"])) {
      run(
        "rustup",
        ["component", "add", "clippy", "rustfmt"],
        "Install clippy and rustfmt the way you installed Rust.",
      );
    }
    run("cargo", ["fmt", "--check"]);
    for (const args of BUILDS) run("cargo", ["clippy", "--locked", ...args, "--", "-D", "warnings"]);
    tool("@biomejs/biome", "biome", ["ci", "--error-on-warnings"]);
    // The types of the source come from the modules.
    build();
    tool("typescript", "tsc", []);
  },
  rust() {
    run("cargo", ["test", "--locked"]);
  },
  page() {
    build();
    installBrowser();
    tool("@playwright/test", "playwright", ["test"]);
  },
  node() {
    build();
    run(process.execPath, ["--test", "--test-reporter=spec", "tests/api.test.mjs", "tests/docs.test.mjs"]);
  },
};

installPackages();
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
for (const name of wanted) (parts[name] ?? fail(`there is no part "${name}"; try ${Object.keys(parts).join(", ")}.`))();
