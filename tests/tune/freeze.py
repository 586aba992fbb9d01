"""Writes tests/frozen/tune-scikit-learn.json: scikit-learn's cross-validation errors on small made-up problems."""

import json
from pathlib import Path

import numpy as np
from sklearn.datasets import make_blobs, make_moons
from sklearn.model_selection import KFold, PredefinedSplit, StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR


def case(name, points, y, kernel, options, folds=5, task=None):
    task, points = task or {"type": "classify"}, points.round(3)
    regress = task["type"] == "regress"
    features, targets = (points[:, :1], points[:, 1]) if regress else (points, y)
    fold_of = np.arange(len(points))
    if folds != "loo":
        splitter = (KFold if regress else StratifiedKFold)(folds, shuffle=True, random_state=0)
        for fold, (_, held_out) in enumerate(splitter.split(features, targets)):
            fold_of[held_out] = fold
    columns = [{axis: value} for axis in ("gamma", "degree") for value in options.get(axis, [])] or [{}]

    def error(c, column):
        settings = {**kernel, **column, "C": c, "tol": 1e-7}
        settings["kernel"] = settings.pop("type").replace("polynomial", "poly")
        weight = "balanced" if task.get("balanced") else None
        model = SVR(epsilon=task["epsilon"], **settings) if regress else SVC(class_weight=weight, **settings)
        model = make_pipeline(StandardScaler(), model) if options.get("standardise") else model
        predicted = cross_val_predict(model, features, targets, cv=PredefinedSplit(fold_of))
        return round(np.abs(predicted - targets).mean(), 6) if regress else int((predicted != targets).sum())

    return {
        "name": name,
        "x1": points[:, 0].tolist(),
        "x2": points[:, 1].tolist(),
        "y": y.tolist(),
        "task": task,
        "kernel": kernel,
        "options": {**options, "folds": "loo" if folds == "loo" else fold_of.tolist()},
        "errors": [[error(c, column) for column in columns] for c in options["c"]],
    }


def moons(count, seed):
    points, y = make_moons(count, noise=0.3, random_state=seed)
    return points, 2 * y - 1


rbf, grid = {"type": "rbf", "gamma": 1}, {"c": [0.25, 1, 4, 16, 64], "gamma": [0.1, 1, 10]}
cubic = {"type": "polynomial", "gamma": 0.5, "degree": 3, "coef0": 1}
rare, rare_y = moons((90, 20), 2)
rare = rare * [10, 3000] + [40, 50000]
random = np.random.default_rng(0)
x = random.uniform(-3, 3, 80)
wave, no_labels = np.column_stack([x, np.sin(2 * x) + random.normal(0, 0.2, 80)]), np.array([])
balanced, regress = {"type": "classify", "balanced": True}, {"type": "regress", "epsilon": 0.1}
cases = [
    case("moons", *moons(400, 0), rbf, grid),
    case("linear, C out of order", *moons(100, 1), {"type": "linear"}, {"c": [10, 0.1, 1000, 1]}, 3),
    case("degrees", *moons(100, 1), cubic, {"c": [0.1, 1, 10], "degree": [1, 2, 5]}, 4),
    case("standardised and balanced", rare, rare_y, rbf, {**grid, "standardise": True}, task=balanced),
    case("the same, one left out", rare, rare_y, rbf, {**grid, "standardise": True}, "loo", balanced),
    case("one left out", *moons(60, 3), rbf, grid, "loo"),
    case("four classes", *make_blobs(120, centers=4, cluster_std=1.5, random_state=0), rbf, grid),
    case("three classes, twenty folds", *make_blobs(90, random_state=0), rbf, grid, 20),
    case("regression", wave, no_labels, rbf, grid, task=regress),
    case("regression, one left out", wave, no_labels, rbf, grid, "loo", regress),
]
frozen = Path(__file__).parents[1] / "frozen" / "tune-scikit-learn.json"
frozen.write_text(json.dumps(cases, separators=(",", ":")) + "\n")
