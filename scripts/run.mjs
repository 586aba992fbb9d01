// Running other programs, the same way on every system.

import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`\nsmolab: ${message}`);
  process.exit(1);
}

/**
 * Runs a program in the project's folder, and ends this one if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {string} [advice] what to tell the user then
 */
export function run(program, args, advice = "") {
  // Standard output goes to standard error, which keeps `npm pack --json` parseable.
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ["inherit", 2, 2] });
  if (status !== 0) failed([program, ...args], error, advice);
}

/**
 * Like `run`, while other things go on.
 * @param {string} program
 * @param {string[]} args
 * @param {string} [advice]
 * @returns {Promise<void>}
 */
export function start(program, args, advice = "") {
  return new Promise((done) => {
    spawn(program, args, { cwd: root, stdio: ["ignore", 2, 2] })
      .on("error", (error) => failed([program, ...args], error, advice))
      .on("exit", (status) => (status === 0 ? done() : failed([program, ...args], undefined, advice)));
  });
}

/**
 * @param {string[]} command
 * @param {Error | undefined} error
 * @param {string} advice
 */
function failed(command, error, advice) {
  fail(`\`${command.join(" ")}\` failed. ${error?.message ?? ""} ${advice}`);
}

/**
 * What a program prints, or `undefined` if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @returns {string | undefined}
 */
export function output(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * Runs npm itself. Going through Node avoids the shell that Windows needs for `npm.cmd`.
 * @param {string[]} args
 */
export function npm(args) {
  run(process.execPath, [process.env.npm_execpath ?? fail("run this through npm, as in `npm start`."), ...args]);
}

/**
 * Runs a command of an installed npm package.
 * @param {string} name the package
 * @param {string} command
 * @param {string[]} args
 */
export function tool(name, command, args) {
  const folder = join(root, "node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  run(process.execPath, [join(folder, bin[command]), ...args]);
}

/**
 * Builds with cargo, and gives the path of the last program built.
 * @param {string[]} args
 * @returns {string}
 */
export function executable(args) {
  run("cargo", [...args, "--locked"]);
  const messages = output("cargo", [...args, "--locked", "--message-format", "json"])?.split("\n") ?? [];
  return messages.map((line) => JSON.parse(line).executable).findLast(Boolean) ?? fail("cargo built no program.");
}
