"""kin-join's titles and labels on a large matrix, beside Polars."""

import filecmp
from pathlib import Path

from harness import TWICE_AS_FAST, Bench, Target, cached_output, python, quote, require, workload
from points import workload_affinities


def same_bytes(ours: Path, peer: Path) -> str:
    require(filecmp.cmp(ours, peer, shallow=False), "the tables differ")
    return "the same bytes"


def run(bench: Bench) -> None:
    matrix, labels = workload_affinities("mpd"), workload("mpd") / "labels.tsv"
    numbered = r"""NR == 1 { print "id\ttitle"; next } { print $1 "\tTitle " NR }"""
    titles = cached_output("titles-mpd.tsv", f"awk -F '\\t' {quote(numbered)} {quote(matrix)}")
    for work, option, side in [("titles", "--names", titles), ("labels", "-l", labels)]:
        bench.compare(
            f"kin-join {option}, 296,000 x 26",
            ours=f"kin-join {option} {quote(side)} {quote(matrix)}",
            peer=python("peer_labels.py", work, side, matrix),
            peer_name="Polars",
            check=same_bytes,
            floor=Target(ratio=1),
            aim=TWICE_AS_FAST,
        )
