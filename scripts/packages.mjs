// `npm run test:packages`: installs the npm package and the crate outside the checkout, from a built package and
// from a git URL, and has each do its main job. The git URL gives the last commit.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { installBrowser, launchOptions } from "./browser.mjs";
import { fail, root } from "./run.mjs";
import { installPackages } from "./setup.mjs";

installPackages();
installBrowser();
const { chromium } = await import("@playwright/test");
const { build, preview } = await import("vite");

const scratch = mkdtempSync(join(tmpdir(), "smolab-"));
const gitUrl = pathToFileURL(root).href.replace(/\/$/, "");
const npmCli = process.env.npm_execpath ?? fail("run this as `npm run test:packages`.");
const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => folder !== ".");
// Dependencies compiled for one installation serve the next.
const withRust = { PATH: folders.join(delimiter), CARGO_TARGET_DIR: join(root, "target/packages") };
const withoutRust = {
  PATH: folders
    .filter((folder) => !["cargo", "cargo.exe"].some((name) => existsSync(join(folder, name))))
    .join(delimiter),
};

const USE = `import { init, solve, Solver } from "smolab";
await init();
const problem = { x1: [3, 4, 1], x2: [3, 3, 1], y: [1, 1, -1], c: Infinity };
const result = [solve(problem).status, solve(problem).b, [...new Solver(problem)].length].join(" ");
console.log(result);
if (typeof document !== "undefined") document.title = result;
`;

/**
 * @param {string} cwd
 * @param {string[]} command
 * @param {Record<string, string>} env
 * @returns {string}
 */
function say(cwd, [program = "", ...args], env = withRust) {
  return execFileSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  }).trim();
}

/**
 * @param {string} name
 * @returns {string}
 */
function folder(name) {
  return mkdirSync(join(scratch, name), { recursive: true }) ?? fail(`${name} exists`);
}

/**
 * @param {string} url
 * @param {(page: import("@playwright/test").Page) => Promise<unknown>} check
 */
async function visit(url, check) {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ locale: "en" });
  await page
    .goto(url)
    .then(() => check(page))
    .finally(() => browser.close());
}

/**
 * @param {string} name
 * @param {string} source
 * @param {Record<string, string>} env
 */
async function checkNpm(name, source, env) {
  const app = folder(name);
  writeFileSync(join(app, "package.json"), '{"type": "module"}');
  const allowed = source.startsWith("git+") ? ["--allow-git=root"] : [];
  say(app, [process.execPath, npmCli, "install", "--no-audit", "--no-fund", ...allowed, source], env);
  for (const file of ["use.js", "use.ts"]) writeFileSync(join(app, file), USE);
  assert.equal(say(app, [process.execPath, "use.js"], env), "optimal -2 1");
  say(app, [
    process.execPath,
    join(root, "node_modules/typescript/bin/tsc"),
    "use.ts",
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
  ]);

  writeFileSync(join(app, "index.html"), '<script type="module" src="use.js"></script>');
  await build({ root: app, configFile: false, logLevel: "error" });
  const bundled = await preview({
    root: app,
    configFile: false,
    logLevel: "error",
    preview: { host: "127.0.0.1", port: 0 },
  });
  await visit(bundled.resolvedUrls?.local[0] ?? "", (page) =>
    page.waitForFunction(() => document.title === "optimal -2 1"),
  ).finally(bundled.close);

  assert.match(say(app, [process.execPath, npmCli, "exec", "--no", "--", "smolab", "--help"], env), /Usage: smolab/);
  const server = spawn(process.execPath, [join(app, "node_modules/smolab/bin/smolab.mjs"), "--port", "0"]);
  const url = String((await once(server.stdout, "data"))[0]).match(/http:\/\/127\.0\.0\.1\S+/)?.[0] ?? "";
  await visit(url, (page) => page.getByRole("status").getByText("Optimal", { exact: true }).waitFor()).finally(() =>
    server.kill(),
  );
  console.log(`ok: ${name}`);
}

/**
 * @param {string} name
 * @param {"path" | "git"} kind
 * @param {string} source
 */
function checkCrate(name, kind, source) {
  const app = folder(name);
  say(app, ["cargo", "install", "--quiet", "--root", ".", `--${kind}`, source]);
  writeFileSync(join(app, "points.csv"), "3,3,1\n4,3,1\n1,1,-1\n");
  assert.deepEqual(JSON.parse(say(app, [join(app, "bin/smo"), "solve", "points.csv", "--json"])).w, [0.5, 0.5]);

  const dependency = `smolab = { ${kind} = ${JSON.stringify(source)}, default-features = false }`;
  writeFileSync(join(app, "Cargo.toml"), `[package]\nname = "user"\nedition = "2024"\n[dependencies]\n${dependency}\n`);
  mkdirSync(join(app, "src"));
  copyFileSync(join(root, "examples/steps.rs"), join(app, "src/main.rs"));
  assert.match(say(app, ["cargo", "run", "--quiet"]), /Optimal/);
  assert.doesNotMatch(say(app, ["cargo", "tree"]), /plotters|wasm-bindgen|clarabel|clap/);
  console.log(`ok: ${name}`);
}

try {
  const packed = folder("packed");
  say(root, [process.execPath, npmCli, "pack", "--pack-destination", packed], { PATH: withRust.PATH });
  await checkNpm("npm-tarball", join(packed, readdirSync(packed)[0] ?? ""), withoutRust);
  await checkNpm("npm-git", `git+${gitUrl}`, withRust);

  const crate = `smolab-${JSON.parse(readFileSync(join(root, "package.json"), "utf8")).version}`;
  say(root, ["cargo", "package", "--quiet", "--allow-dirty", "--no-verify", "--target-dir", packed]);
  say(packed, ["tar", "-xzf", `package/${crate}.crate`]);
  checkCrate("crate-package", "path", join(packed, crate));
  checkCrate("crate-git", "git", gitUrl);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
