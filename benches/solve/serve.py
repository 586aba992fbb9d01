"""scikit-learn's native solvers as contenders: `serve.py libsvm` and `serve.py liblinear`.

See contender.mjs for the protocol.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import sklearn
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC, SVR, LinearSVC, NuSVC, OneClassSVM


def estimator(scene: dict[str, Any]) -> BaseEstimator:
    if sys.argv[1] == "liblinear":
        # It gives up after 1,000 passes, and that counts as finishing.
        return LinearSVC(C=scene["c"], loss="hinge", dual=True, tol=1e-3, random_state=0)
    task, kernel = scene.get("task", {}), scene["kernel"]
    name = kernel.pop("type").replace("polynomial", "poly")
    shared = {"kernel": name, "tol": 1e-3, "shrinking": True, "cache_size": 1000, **kernel}
    if task.get("type") == "regress":
        return SVR(C=scene["c"], epsilon=task["epsilon"], **shared)
    if task.get("type") == "one_class":
        return OneClassSVM(nu=task["nu"], **shared)
    if "nu" in task:
        return NuSVC(nu=task["nu"], **shared)
    return SVC(C=scene["c"], class_weight="balanced" if task.get("balanced") else None, **shared)


def grid_search(model: BaseEstimator, grid: dict[str, Any], points: np.ndarray, labels: np.ndarray) -> object:
    values = {"C": grid["c"], "gamma": grid["gamma"]}
    search = GridSearchCV(model, values, cv=PredefinedSplit(grid["folds"]), refit=False).fit(points, labels)
    sizes = enumerate(np.bincount(grid["folds"]))
    right = sum(size * search.cv_results_[f"split{fold}_test_score"] for fold, size in sizes)
    return {"errors": np.rint(len(labels) - right).reshape(len(grid["c"]), -1).tolist()}


def load(line: str) -> Callable[[], object]:
    scene = json.loads(line)
    points, labels, model = np.column_stack([scene["x1"], scene["x2"]]), np.array(scene["y"]), estimator(scene)
    if isinstance(model, SVR):
        points, labels = points[:, :1].copy(), points[:, 1].copy()
    if "grid" in scene:
        return lambda: grid_search(model, scene["grid"], points, labels)
    return lambda: model.fit(points, labels)


def main() -> None:
    sklearn.set_config(assume_finite=True, skip_parameter_validation=True)
    warnings.simplefilter("ignore", ConvergenceWarning)
    for line in sys.stdin:
        if line.strip() == "run":
            start, start_cpu = time.perf_counter(), time.process_time()
            answer = solve()
            wall, cpu = time.perf_counter() - start, time.process_time() - start_cpu
            print(json.dumps([1e3 * wall, 1e3 * cpu]), flush=True)
        elif line.strip() == "answer":
            print(json.dumps(answer), flush=True)
        else:
            solve, answer = load(line), None
            print("null", flush=True)


if __name__ == "__main__":
    main()
