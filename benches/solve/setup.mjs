// Builds or installs each contender.

import { join } from "node:path";
import { executable, fail, output, root, run } from "../../scripts/run.mjs";
import { buildApi } from "../../scripts/wasm.mjs";
import { Contender } from "./contender.mjs";

/** @returns {string} a Python that has scikit-learn, if need be in an environment of its own */
function python() {
  const folder = join(root, ".tools/venv");
  const [local, systems] = [
    join(folder, process.platform === "win32" ? "Scripts" : "bin", "python"),
    ["python3", "python"],
  ];
  const works = (/** @type {string} */ code) => (/** @type {string} */ path) =>
    output(path, ["-c", code]) !== undefined;
  const found = [local, ...systems].find(
    works("from sklearn import set_config as s; s(skip_parameter_validation=True)"),
  );
  if (found) return found;
  const system = systems.find(works("import venv")) ?? fail("the benchmark needs Python 3, for scikit-learn.");
  run(system, ["-m", "venv", folder], "On Debian and Ubuntu, install python3-venv.");
  run(local, ["-m", "pip", "install", "scikit-learn>=1.3"]);
  return local;
}

const NATIVE = ["bench", "--no-run", "--bench", "solve", "--no-default-features", "--features", "data"];

// Every benchmark of the solver times the JavaScript API.
await buildApi();

/** The others are built or installed when they are called for. */
export const contenders = {
  wasm: () => new Contender(process.execPath, ["benches/solve/serve.mjs", "smolab"]),
  native: () => new Contender(executable(NATIVE), ["--serve"]),
  LIBSVM: () => new Contender(python(), ["benches/solve/serve.py", "libsvm"]),
  LIBLINEAR: () => new Contender(python(), ["benches/solve/serve.py", "liblinear"]),
  "libsvm-js": () => new Contender(process.execPath, ["benches/solve/serve.mjs", "libsvm"]),
};
