// A solver in a process of its own, so that it can be cut off.
//
// Each contender answers one line of JSON for each line that it reads: `null` to a scene, which it
// loads; the milliseconds of one solve to `run`; and the last result to `answer`. A scene with a `grid`
// is tuned instead of solved.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fail, root } from "../../scripts/run.mjs";

/** @typedef {{ ms: number, cutOff: boolean }} Timing */

/** A limit that our own solves never reach. */
export const HOUR = 3.6e6;

/** A solve is repeated until this many milliseconds have passed. */
const REPEAT_FOR = 200;

export class Contender {
  /** @type {{ child: import("node:child_process").ChildProcess, lines: AsyncIterator<string> } | undefined} */
  #running;

  /**
   * @param {string} program
   * @param {string[]} args
   */
  constructor(program, args) {
    this.program = program;
    this.args = args;
  }

  #start() {
    const child = spawn(this.program, this.args, { cwd: root, stdio: ["pipe", "pipe", "inherit"] });
    return { child, lines: createInterface(child.stdout)[Symbol.asyncIterator]() };
  }

  /**
   * @param {string} line
   * @returns {Promise<unknown>} `undefined` if the contender was stopped meanwhile
   */
  async ask(line) {
    this.#running ??= this.#start();
    const { child, lines } = this.#running;
    child.stdin?.write(`${line}\n`);
    const { done, value } = await lines.next();
    if (done && !child.killed) fail(`\`${[this.program, ...this.args].join(" ")}\` crashed.`);
    return done ? undefined : JSON.parse(value);
  }

  /**
   * The least time of repeated solves.
   * @param {string} scene as JSON
   * @param {number} limit the most milliseconds for one solve
   * @returns {Promise<Timing>}
   */
  async time(scene, limit) {
    await this.ask(scene);
    let least = Infinity;
    for (const start = performance.now(); performance.now() - start < REPEAT_FOR; ) {
      const timer = setTimeout(() => this.stop(), limit);
      const ms = await this.ask("run");
      clearTimeout(timer);
      if (typeof ms !== "number") return { ms: limit, cutOff: true };
      least = Math.min(least, ms);
    }
    return { ms: least, cutOff: false };
  }

  stop() {
    this.#running?.child.kill("SIGKILL");
    this.#running = undefined;
  }
}
