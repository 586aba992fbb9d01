// Times one of our builds, and checks its answer.

import { fail } from "../../scripts/run.mjs";
import { HOUR } from "./contender.mjs";
import { violation } from "./kkt.mjs";

/**
 * The milliseconds of a solve. An answer that is called optimal and is not ends the run.
 * @param {import("./contender.mjs").Contender} build
 * @param {string} name
 * @param {import("./workloads.mjs").Scene} scene
 * @returns {Promise<{ ms: number, isOptimal: boolean }>}
 */
export async function timeAndCheck(build, name, scene) {
  const { ms } = await build.time(JSON.stringify(scene), HOUR);
  const answer = /** @type {import("./kkt.mjs").Answer} */ (await build.ask("answer"));
  const isOptimal = answer.status === "optimal";
  const worst = isOptimal ? violation(scene, answer) : 0;
  if (!(worst <= 1e-3)) fail(`${name}: called optimal, with KKT violated by ${worst}.`);
  // The run goes on after a solve that stopped, but does not end in success.
  if (!isOptimal) process.exitCode = 1;
  return { ms, isOptimal };
}
