"""kin-fit beside R's glmnet, and kin-score beside scikit-learn."""

import shutil
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from harness import HERE, Bench, SkippedError, cached, python, quote, require
from matrices import Floats, Matrix, read_matrix, read_table, write_matrix, write_table

FAMILIES = {"logistic": "binomial", "linear": "gaussian"}
TEST_ROWS = 2000


class Shape(NamedTuple):
    rows: int
    columns: int
    is_binary: bool = False

    def __str__(self) -> str:
        return f"{self.rows:,} x {self.columns:,}" + (" yes/no" if self.is_binary else "")


def draw(shape: Shape) -> tuple[Floats, dict[str, Floats]]:
    """Correlated features in different units, and targets that depend on ten of them."""
    random = np.random.default_rng(1)
    rows, columns = shape.rows + TEST_ROWS, shape.columns
    x = random.normal(size=(rows, 5)) @ random.normal(size=(5, columns)) / 2
    x += random.normal(size=x.shape)
    if shape.is_binary:
        x = (x > 1).astype(float)
    signal = (x[:, :10] - x[:, :10].mean(axis=0)) @ random.normal(size=10)
    signal *= 2 / signal.std()
    if not shape.is_binary:
        x = (x * random.uniform(0.5, 5, columns) + random.normal(size=columns)).round(4)
    return x, {
        "logistic": (signal - 1 + random.logistic(size=rows) > 0).astype(float),
        "linear": 3 * (signal + 2 * random.normal(size=rows)) + 10,
    }


def tables(shape: Shape) -> Path:
    """A folder with features.tsv, and the targets in logistic.tsv and linear.tsv."""

    def make(folder: Path) -> None:
        folder.mkdir()
        x, targets = draw(shape)
        rows = [f"r{row}" for row in range(shape.rows)]
        names = [f"f{column}" for column in range(shape.columns)]
        write_matrix(Matrix(rows, names, x[: shape.rows]), folder / "features.tsv")
        for kind, y in targets.items():
            write_matrix(Matrix(rows, ["y"], y[: shape.rows, None]), folder / f"{kind}.tsv")

    return cached(f"models-{shape.rows}-{shape.columns}-{shape.is_binary:d}", make)


def commands(shape: Shape, kind: str, alpha: float, penalty: str, flag: str = "") -> list[str]:
    """Ours and the peer's. cv.glmnet runs on one core, so kin-fit gets no more."""
    if not shutil.which("Rscript"):
        raise SkippedError("R is not installed")
    features, targets = (quote(tables(shape) / f"{name}.tsv") for name in ("features", kind))
    options = "--inner-folds 10" if penalty == "cv" else f"--penalty {penalty}"
    options += f" --{flag}" if flag else ""
    script = quote(HERE / "peer_glmnet.R")
    return [
        f"kin-fit -j 1 --targets {targets} --alpha {alpha} {options} {features}",
        f"Rscript {script} {features} {targets} {FAMILIES[kind]} {alpha} {penalty} {flag}",
    ]


def coefficients(ours: Path, peer: Path) -> tuple[Floats, Floats]:
    """Of both, with the intercept first."""
    theirs = read_matrix(peer)
    mine = dict.fromkeys(theirs.rows, 0.0)
    for entry, _, feature, value in read_table(ours).iter_rows():
        if entry in ("intercept", "weight"):
            mine[feature or "(Intercept)"] = float(value)
    return np.array(list(mine.values())), theirs.values[:, 0]


def same_coefficients(bench: Bench, shape: Shape, kind: str) -> str:
    settings = [(1, "0.01", ""), (0.5, "0.002", ""), (0, "0.3", ""), (0.3, "0.05", "no-scale")]
    if kind == "logistic":
        settings.append((0.5, "0.02", "balance"))
    gap = 0.0
    for setting in settings:
        ours, peer = commands(shape, kind, *setting)
        mine, theirs = coefficients(bench.output(ours, "ours"), bench.output(peer, "peer"))
        gap = max(gap, float(np.abs(mine - theirs).max()))
        require(gap <= 1e-4, f"coefficients differ by {gap:.2g} at {setting}")
    return f"{len(settings)} penalties; equal within {gap:.1g}"


def predicts_as_well(shape: Shape, kind: str, ours: Path, peer: Path) -> str:
    """The folds differ, and so may the chosen penalties: compare the losses on new rows."""
    x, targets = draw(shape)
    y = targets[kind][shape.rows :]
    losses = []
    for weights in coefficients(ours, peer):
        score = weights[0] + x[shape.rows :] @ weights[1:]
        loss = np.logaddexp(0, score) - y * score if kind == "logistic" else (y - score) ** 2
        losses.append(float(loss.mean()))
    require(losses[0] <= 1.05 * losses[1], f"loss {losses[0]:.4g} against {losses[1]:.4g}")
    return f"loss on new rows {losses[0]:.4g} against {losses[1]:.4g}"


def predictions(rows: int, decimals: int) -> Path:
    """A folder with predictions.tsv and labels.tsv. Few decimals make many ties."""

    def make(folder: Path) -> None:
        folder.mkdir()
        random = np.random.default_rng(2)
        names, items = list("ABCDE"), [f"r{row}" for row in range(rows)]
        truth = random.choice(len(names), rows, p=[0.4, 0.25, 0.15, 0.1, 0.1])
        odds = np.exp(random.normal(size=(rows, len(names))) + np.eye(len(names))[truth])
        scores = (odds / odds.sum(axis=1, keepdims=True)).round(decimals)
        write_matrix(Matrix(items, names, scores), folder / "predictions.tsv")
        labels = pl.DataFrame({"item": items, "category": np.array(names)[truth]})
        write_table(labels, folder / "labels.tsv")

    return cached(f"predictions-{rows}-{decimals}", make)


def same_scores(ours: Path, peer: Path) -> str:
    theirs = read_matrix(peer)
    mine = read_matrix(ours).arranged(theirs.rows, theirs.columns)
    require(np.allclose(mine, theirs.values, 1e-9, 1e-12, equal_nan=True), "the scores differ")
    return f"equal within {np.nanmax(np.abs(mine - theirs.values)):.1g}"


def run(bench: Bench) -> None:
    for rows, decimals in (200, 1), (300_000, 6):
        files = [predictions(rows, decimals) / name for name in ("predictions.tsv", "labels.tsv")]
        bench.compare(
            f"score {rows:,} x 5, to {10**-decimals:g}",
            ours=f"kin-score {quote(files[0])} -l {quote(files[1])}",
            peer=python("peer_scores.py", *files),
            peer_name="scikit-learn",
            check=same_scores,
        )
    for kind in FAMILIES:
        for shape in Shape(300, 30), Shape(80, 200):
            bench.verify(
                f"{kind} {shape} as glmnet", partial(same_coefficients, bench, shape, kind)
            )
        for shape in Shape(150, 20), Shape(200, 2000, is_binary=True), Shape(20_000, 100):
            work = f"{kind} {shape}, 10 folds"
            with bench.attempt(work):
                ours, peer = commands(shape, kind, 0.5, "cv")
                check = partial(predicts_as_well, shape, kind)
                bench.compare(work, ours=ours, peer=peer, peer_name="cv.glmnet", check=check)
