// A solver in a process of its own, so that it can be cut off.
//
// Each contender answers one line of JSON for each line that it reads: `null` to a scene, which it
// loads; the milliseconds of one solve to `run`, by the clock and, if it can, by the processor; and the last
// result to `answer`. A scene with a `grid` is tuned instead of solved.

import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fail, root } from "../../scripts/run.mjs";

/** @typedef {{ ms: number, cutOff: boolean }} Timing */

/** A limit that our own solves never reach. */
export const HOUR = 3.6e6;

/** A solve is repeated until this many milliseconds are spent, and at least three times unless it is slow. */
const [REPEAT_FOR, SLOW] = [100, 500];
/** Processor time is counted in ticks on some systems, so below this many milliseconds only the clock is used. */
const TICK = process.platform === "linux" ? 0 : 100;

/**
 * The milliseconds that a process has run, or where the system does not tell, those of the clock.
 * @param {number | undefined} pid
 */
function runTime(pid) {
  const file = `/proc/${pid}/schedstat`;
  return existsSync(file) ? Number.parseFloat(readFileSync(file, "utf8")) / 1e6 : performance.now();
}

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
   * The least time of repeated solves. Time spent waiting for a busy processor does not count.
   * @param {string} scene as JSON
   * @param {number} limit the most milliseconds for one solve
   * @returns {Promise<Timing>}
   */
  async time(scene, limit) {
    // A new Node process runs unoptimised code at first.
    const isCold = !this.#running && this.program === process.execPath;
    await this.ask(scene);
    let least = Infinity;
    const pid = this.#running?.child.pid;
    for (let [runs, spent] = [0, 0]; spent < (runs < 3 || isCold ? SLOW : REPEAT_FOR); runs++) {
      const start = runTime(pid);
      const timer = setInterval(() => runTime(pid) - start > limit && this.stop(), 50);
      const times = await this.ask("run");
      clearInterval(timer);
      if (!Array.isArray(times)) return least < limit ? { ms: least, cutOff: false } : { ms: limit, cutOff: true };
      const [wall, cpu = wall] = times;
      const ms = cpu > TICK ? Math.min(wall, cpu) : wall;
      [least, spent] = [Math.min(least, ms), spent + ms];
    }
    return { ms: least, cutOff: false };
  }

  stop() {
    this.#running?.child.kill("SIGKILL");
    this.#running = undefined;
  }
}
