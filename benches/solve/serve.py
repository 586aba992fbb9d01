"""Native LIBSVM, through scikit-learn, as a contender. See contender.mjs for the protocol."""

import json
import sys
import time
from collections.abc import Callable

import numpy as np
import sklearn
from sklearn.svm import SVC


def load(line: str) -> Callable[[], object]:
    scene = json.loads(line)
    points, labels = np.column_stack([scene["x1"], scene["x2"]]), np.array(scene["y"])
    kernel = scene["kernel"].pop("type").replace("polynomial", "poly")
    model = SVC(C=scene["c"], kernel=kernel, tol=1e-3, shrinking=True, cache_size=1000, **scene["kernel"])
    return lambda: model.fit(points, labels)


def main() -> None:
    sklearn.set_config(assume_finite=True, skip_parameter_validation=True)
    for line in sys.stdin:
        if line.strip() != "run":
            solve = load(line)
            print("null", flush=True)
            continue
        start = time.perf_counter()
        solve()
        print((time.perf_counter() - start) * 1e3, flush=True)


if __name__ == "__main__":
    main()
