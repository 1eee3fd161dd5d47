"""kin-nearest beside the fastest of scikit-learn's exact methods."""

import time
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestNeighbors

from harness import TWICE_AS_FAST, Bench, Target, python, quote, require
from matrices import read_matrix, read_table
from points import invented, mixtures, noise, workload_affinities

COUNT = 5


def fastest_method(path: Path) -> str:
    """Judged by building each on all rows and asking about a few hundred."""
    values = read_matrix(path).values
    asked = values[:: max(len(values) // 300, 1)]

    def expected_seconds(algorithm: str) -> float:
        start = time.perf_counter()
        search = NearestNeighbors(n_neighbors=COUNT + 1, algorithm=algorithm, n_jobs=-1).fit(values)
        built = time.perf_counter()
        search.kneighbors(asked)
        return built - start + (time.perf_counter() - built) * len(values) / len(asked)

    trees = ["kd_tree", "ball_tree"] if values.shape[1] < 100 else []
    return min(["brute", *trees], key=expected_seconds)


def same_neighbours(ours: Path, peer: Path) -> str:
    a, b = read_table(ours), read_table(peer)
    require(a.select("item", "rank").equals(b.select("item", "rank")), "the items differ")
    mine, theirs = (table["distance"].cast(pl.Float64).to_numpy() for table in (a, b))
    require(np.allclose(mine, theirs, rtol=1e-6, atol=1e-6 * mine.mean()), "the distances differ")
    share = float(np.mean(a["neighbour"].to_numpy() == b["neighbour"].to_numpy()))
    require(share > 0.99, "the neighbours differ by more than ties explain")
    return f"the same distances, {share:.2%} the same neighbours"


def exact_on_a_sample(path: Path, ours: Path) -> str:
    matrix = read_matrix(path)
    found = read_table(ours)["distance"].cast(pl.Float64).to_numpy().reshape(-1, COUNT)
    asked = np.arange(0, len(matrix.rows), len(matrix.rows) // 100)
    nearest = np.sort(cdist(matrix.values[asked], matrix.values))[:, 1 : COUNT + 1]
    require(np.allclose(found[asked], nearest, rtol=1e-12, atol=0), "a nearer row was missed")
    return f"exact on {len(asked)} rows"


def run(bench: Bench) -> None:
    for work, path in {
        "strands affinities, 4,000 x 26": workload_affinities("strands"),
        "noise, 4,000 x 26": invented(noise, 4_000, 26),
        "mixtures, 100,000 x 26": invented(mixtures, 100_000, 26),
        "noise, 100,000 x 26": invented(noise, 100_000, 26),
        "mixtures, 10,000 x 1,000": invented(mixtures, 10_000, 1_000),
    }.items():
        method = fastest_method(path)
        bench.compare(
            f"kin-nearest: {work}",
            ours=f"kin-nearest {quote(path)}",
            peer=python("peer_geometry.py", method, path),
            peer_name=f"scikit-learn {method}",
            check=same_neighbours,
            # On a small table, start-up is a large part of the time.
            floor=Target(ratio=1.2) if "4,000" in work else TWICE_AS_FAST,
            aim=TWICE_AS_FAST,
        )
    path = workload_affinities("mpd")
    bench.time(
        "kin-nearest: mpd affinities, 296,000 x 26",
        ours=f"kin-nearest {quote(path)}",
        check=partial(exact_on_a_sample, path),
        aim=Target(seconds=30),
    )
