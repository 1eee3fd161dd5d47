"""The main job, from events to centrality, beside Polars with SciPy."""

import filecmp
from collections.abc import Callable
from pathlib import Path

import numpy as np

from harness import NO_TARGET, TWICE_AS_FAST, Bench, Target, python, quote, require, workload
from matrices import read_matrix, same_matrix

RATED = ["--min-rating", "5"]
HEADLINE_AIM = Target(ratio=12)


def to_centrality(events: Path | str, labels: Path, options: list[str]) -> str:
    count = " ".join(["kin-cooccur", *options, quote(events)])
    return f"{count} | kin-affinity -l {quote(labels)} | kin-centrality"


def same_bytes(expected: Path) -> Callable[[Path], str]:
    def check(ours: Path) -> str:
        require(filecmp.cmp(ours, expected, shallow=False), "the answer differs")
        return "same bytes"

    return check


def same_centralities(ours: Path, peer: Path) -> str:
    # Ours are rounded, and the last bit of an affinity decides among items in just the same lists.
    with ours.open("rb") as file:
        rank_step = 100 / (sum(1 for _ in file) - 1)
    return same_matrix(ours, peer, tolerance=10 * rank_step)


def same_ranks(affinity: Path, *centralities: Path) -> str:
    """Each centrality is the rank of its affinity, or of one that differs in the last bits."""
    exact = read_matrix(affinity)
    step = 100 / len(exact.rows)
    for path in centralities:
        given = read_matrix(path).arranged(exact.rows, exact.columns)
        for values, ranks in zip(exact.values.T, given.T / step, strict=True):
            ascending = np.sort(values)
            lowest = np.searchsorted(ascending, values - 1e-14, side="left") + 1
            highest = np.searchsorted(ascending, values + 1e-14, side="right")
            require(np.all((lowest - 0.5 <= ranks) & (ranks <= highest + 0.5)), "ranks differ")
    return "the same ranks"


def beside_polars(
    bench: Bench,
    work: str,
    folder: Path,
    options: list[str],
    floor: Target,
    aim: Target = NO_TARGET,
) -> None:
    events, labels = folder / "events.tsv", folder / "labels.tsv"
    command = to_centrality(events, labels, options)
    to_affinity = command.removesuffix(" | kin-centrality")
    bench.compare(
        work,
        ours=command,
        peer=python("peer.py", "polars", events, labels, *options),
        peer_name="Polars",
        check=lambda ours, peer: same_ranks(bench.output(to_affinity), ours, peer),
        floor=floor,
        aim=aim,
        scanned=events,
    )


def run(bench: Bench) -> None:
    floor = Target(ratio=4, memory_share=1 / 3)
    for shape, options in ("strands", []), ("ratings", RATED):
        if bench.wants(work := f"{shape} to centrality"):
            beside_polars(bench, work, workload(shape), options, floor, HEADLINE_AIM)
        if bench.wants(work := f"{shape} / 100, another seed"):
            beside_polars(bench, work, workload(shape, 0.01, seed=2), options, TWICE_AS_FAST)
