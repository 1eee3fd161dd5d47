"""kin-umap beside umap-learn after its warm-up."""

from functools import partial
from pathlib import Path

import numpy as np
from scipy.spatial.distance import cdist

from harness import Bench, Target, cached_output, python, quote, real_data, require
from matrices import Floats, read_matrix
from points import invented, mixtures, profiles

NEIGHBOURS = 15


def trustworthiness(values: Floats, points: Floats) -> float:
    """As scikit-learn's, but over at most about 2,000 rows' neighbours, so without N x N."""
    size = len(values)
    asked = range(0, size, max(size // 2000, 1))
    penalty = 0
    for row in asked:
        true, drawn = cdist(values[[row]], values)[0], cdist(points[[row]], points)[0]
        true[row] = drawn[row] = np.inf
        shown = np.argpartition(drawn, NEIGHBOURS)[:NEIGHBOURS]
        ranks = 1 + (true[:, None] < true[shown]).sum(0)
        penalty += int(np.maximum(ranks - NEIGHBOURS, 0).sum())
    return 1 - 2 * penalty / (len(asked) * NEIGHBOURS * (2 * size - 3 * NEIGHBOURS - 1))


def trust_in(path: Path, output: Path) -> float:
    matrix = read_matrix(path)
    return trustworthiness(matrix.values, read_matrix(output).arranged(matrix.rows))


def no_less_trustworthy(path: Path, ours: Path, peer: Path) -> str:
    mine, theirs = trust_in(path, ours), trust_in(path, peer)
    remark = f"trustworthiness {mine:.4f} against {theirs:.4f}"
    require(mine >= theirs, remark)
    return remark


def trustworthy(path: Path, ours: Path) -> str:
    trust = trust_in(path, ours)
    require(trust > 0.88, f"trustworthiness is only {trust:.4f}")
    return f"trustworthiness {trust:.4f}"


def run(bench: Bench) -> None:
    def compare(work: str, path: Path) -> None:
        bench.compare(
            f"kin-umap: {work}",
            ours=f"kin-umap {quote(path)}",
            peer=python("peer_geometry.py", "umap", path),
            peer_name="umap-learn",
            check=partial(no_less_trustworthy, path),
            floor=Target(ratio=3),
        )

    compare("profiles, 20,000 x 12", invented(profiles, 20_000, 12))
    compare("mixtures, 20,000 x 26", invented(mixtures, 20_000, 26))
    with bench.attempt("kin-umap: Ryan's tunes"):
        tunes = quote(real_data("tunes/ryans.abc"))
        pitches = cached_output(
            "ryans-pitches.tsv", f"kin-abc {tunes} | kin-bag --features pitches"
        )
        compare("Ryan's tunes, 1,059 x 12", pitches)
    path = invented(mixtures, 100_000, 26)
    bench.time(
        "kin-umap: mixtures, 100,000 x 26",
        ours=f"kin-umap {quote(path)}",
        check=partial(trustworthy, path),
    )
