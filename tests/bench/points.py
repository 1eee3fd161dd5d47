"""Matrices for the benchmarks of maps and neighbours. All but those from real data are invented."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from harness import cached, cached_output, quote, real_data, workload
from matrices import Floats, Matrix, write_matrix


def affinities(name: str, folder: Path) -> Path:
    events, labels = quote(folder / "events.tsv"), quote(folder / "labels.tsv")
    return cached_output(f"affinity-{name}.tsv", f"kin-cooccur {events} | kin-affinity -l {labels}")


def yes_affinities() -> Path:
    return affinities("yes", real_data("yes"))


def workload_affinities(shape: str, scale: float = 1) -> Path:
    return affinities(f"{shape}-{scale:g}", workload(shape, scale))


def noise(rng: np.random.Generator, rows: int, columns: int) -> Floats:
    """No structure at all, which is the worst case for a search tree."""
    return 0.5 + 1e-4 * rng.standard_normal((rows, columns))


def mixtures(rng: np.random.Generator, rows: int, columns: int) -> Floats:
    """Like affinities: each row leans to a few categories, of which some are far more common."""
    common = 1 / np.arange(1, columns + 1)
    leanings = rng.gamma(3 * common / common.sum() + 0.5 / columns, size=(rows, columns))
    shares = leanings / leanings.sum(1, keepdims=True)
    strength = rng.lognormal(0, 0.7, (rows, 1))
    return np.asarray(0.5 + 2e-4 * strength * (shares - shares.mean(0)))


def profiles(rng: np.random.Generator, rows: int, columns: int) -> Floats:
    """Like pitch shares: 128 notes from each row's own variant of one of 12 styles."""
    styles = rng.dirichlet(np.full(columns, 1.5), 12)
    variants = rng.gamma(30 * styles[rng.integers(len(styles), size=rows)])
    return rng.multinomial(128, variants / variants.sum(1, keepdims=True)) / 128


def invented(
    kind: Callable[[np.random.Generator, int, int], Floats], rows: int, columns: int
) -> Path:
    def make(path: Path) -> None:
        values = kind(np.random.default_rng(1), rows, columns)
        names = [f"row {i + 1}" for i in range(rows)]
        write_matrix(Matrix(names, [f"column {i + 1}" for i in range(columns)], values), path)

    return cached(f"{kind.__name__}-{rows}x{columns}.tsv", make)
