"""kin-mds beside scikit-learn's SMACOF from a classical start, and alone at full size."""

from functools import partial
from pathlib import Path

import numpy as np
from scipy.spatial.distance import pdist

import oracle
from harness import Bench, Target, python, quote, require
from matrices import Floats, read_matrix
from points import invented, mixtures, workload_affinities, yes_affinities


def stress(values: Floats, points: Floats) -> float:
    """Over all pairs, or beyond 5,000 rows over all pairs within random groups of 500."""
    rows = np.random.default_rng(1).permutation(len(values))
    error = total = 0.0
    for group in np.array_split(rows, 1 if len(rows) <= 5000 else len(rows) // 500):
        due = pdist(values[group])
        error += np.sum((due - pdist(points[group])) ** 2)
        total += np.sum(due**2)
    return float(np.sqrt(error / total))


def stress_of(path: Path, output: Path) -> float:
    matrix = read_matrix(path)
    return stress(matrix.values, read_matrix(output).arranged(matrix.rows))


def as_stated(path: Path, stats: Path, ours: Path, tolerance: float) -> str:
    measured, stated = stress_of(path, ours), read_matrix(stats).arranged(["stress"]).item()
    require(abs(stated / measured - 1) <= tolerance, f"stress is {measured:f}, not {stated:f}")
    return f"stress {measured:.4f}"


def no_more_stress(path: Path, stats: Path, ours: Path, peer: Path) -> str:
    theirs = stress_of(path, peer)
    require(stress_of(path, ours) <= theirs, f"more stress than the peer's {theirs:f}")
    return f"{as_stated(path, stats, ours, 1e-4)} against {theirs:.4f}"


def classical_agrees(bench: Bench, path: Path) -> str:
    ours = read_matrix(bench.output(f"kin-mds --classical {quote(path)}")).values
    expected = oracle.classical_mds(read_matrix(path).values)
    gap = np.abs(ours - expected).max() / np.abs(expected).max()
    require(gap < 1e-8, f"the maps differ by {gap:.1g} of their size")
    return f"equal to an SVD's within {gap:.1g} of its size"


def run(bench: Bench) -> None:
    stats = bench.scratch / "stats.tsv"
    command = f"kin-mds --stats {quote(stats)}"

    def compare(work: str, path: Path) -> None:
        bench.compare(
            f"kin-mds: {work}",
            ours=f"{command} {quote(path)}",
            peer=python("peer_geometry.py", "mds", path),
            peer_name="scikit-learn",
            check=partial(no_more_stress, path, stats),
            floor=Target(ratio=20),
            aim=Target(ratio=50),
        )

    with bench.attempt("kin-mds: yes affinities"):
        compare("yes affinities, 3,274 x 15", yes_affinities())
    compare("mixtures, 2,000 x 26", invented(mixtures, 2_000, 26))
    for work, path in {
        "mixtures, 300,000 x 26": invented(mixtures, 300_000, 26),
        "mpd affinities, 296,000 x 26": workload_affinities("mpd"),
        "mixtures, 10,000 x 1,000": invented(mixtures, 10_000, 1_000),
    }.items():
        bench.time(
            f"kin-mds: {work}",
            ours=f"{command} {quote(path)}",
            check=partial(as_stated, path, stats, tolerance=0.01),
            aim=Target(seconds=10),
        )
    for columns in (26, 1_000):
        check = partial(classical_agrees, bench, invented(mixtures, 2_000, columns))
        bench.verify(f"kin-mds --classical: 2,000 x {columns:,}", check)
