// Runs the manual's snippets. In a `console` block, each line after a command must be in that command's output.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { executable } from "../scripts/run.mjs";

const smo = executable(["build"]);
const { scripts } = JSON.parse(readFileSync("package.json", "utf8"));
const scratch = resolve("build/docs");
mkdirSync(scratch, { recursive: true });

const runners = {
  console(code) {
    for (const [command, ...lines] of code
      .split(/^\$ /m)
      .slice(1)
      .map((part) => part.trim().split("\n"))) {
      assert.match(command, /^smo /);
      const args = command
        .split(" ")
        .slice(1)
        .map((arg) => (arg.includes("/") ? resolve(arg) : arg));
      const { status, stdout, stderr } = spawnSync(smo, args, { cwd: scratch, encoding: "utf8" });
      assert.equal(status, 0, stderr);
      for (const line of lines)
        assert.ok((stdout + stderr).includes(line.replace("…", "").trim()), `${command}: ${line}`);
    }
  },
  /** Each `console.log(…); // text` must print that text. */
  js(code) {
    writeFileSync(join(scratch, "snippet.mjs"), code);
    const printed = execFileSync(process.execPath, [join(scratch, "snippet.mjs")], { encoding: "utf8" });
    for (const [, text] of code.matchAll(/console\.log.*\/\/ (.*)/g))
      assert.ok(printed.includes(text), `${text} in ${printed}`);
  },
  json(code) {
    assert.equal(JSON.parse(execFileSync(smo, ["solve", "-", "--json"], { input: code })).status, "optimal");
  },
  /** These set-up commands are run by CI and by `npm run test:packages`; here their names are checked. */
  sh(code) {
    for (const [, name] of code.matchAll(/npm (?:run )?(start|test\S*|build|bench)/g)) assert.ok(name in scripts, name);
  },
};

for (const page of [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
]) {
  test(page, () => {
    const text = readFileSync(page, "utf8");
    for (const [, language, code] of text.matchAll(/^```(\w+)\n([\s\S]*?)^```/gm)) runners[language]?.(code);
    for (const [, target] of text.matchAll(/\]\((?!http|#)([^)#]+)/g))
      assert.ok(existsSync(join(dirname(page), target)), target);
  });
}
