"""The reports that users wait longest for. It takes a few minutes, and the peer needs 10 GB."""

from pathlib import Path

import numpy as np

from harness import Bench, Measure, Target, python, quote, real_data, require, workload
from matrices import read_matrix, read_table


def times(plain: Measure | None, factor: float) -> Target:
    """So many times as long as another row of this run, which holds on any machine."""
    return Target(seconds=round(factor * plain.seconds, 1) if plain else None)


def finds_the_labels(labels: Path, ours: Path) -> str:
    """The peer runs another method, so the report is judged by the workload's planted genres."""
    matrix = read_matrix(ours)
    best = np.array(matrix.columns)[np.nan_to_num(matrix.values).argmax(axis=1)]
    guess = dict(zip(matrix.rows, best, strict=True))
    judged = [row for row in read_table(labels).rows() if row[0] in guess]
    guesses, genres = np.array([guess[row[0]] for row in judged]), [row[1] for row in judged]
    right = np.mean(guesses == genres)
    chance = np.mean(np.random.default_rng(1).permutation(guesses) == genres)
    remark = f"{right:.0%} of items are most central to their own genre, {chance:.0%} by chance"
    require(right > 3 * chance, remark)
    return remark


def on_mpd(bench: Bench) -> None:
    events, labels = (workload("mpd") / name for name in ("events.tsv", "labels.tsv"))
    labelled = bench.compare(
        "the whole report on mpd",
        ours=f"kin-playlists -o labelled {quote(events)} {quote(labels)}",
        peer=python("peer.py", "polars", events, labels),
        peer_name="Polars, for the centralities alone",
        check=lambda *_: finds_the_labels(labels, bench.scratch / "labelled/centrality.tsv"),
        floor=Target(ratio=1.5, memory_share=1 / 3),
        aim=Target(ratio=3),
    )
    bench.time(
        "the whole report on mpd, without labels",
        ours=f"kin-playlists -o grouped {quote(events)}",
        floor=times(labelled, 1.5),
        aim=times(labelled, 1),
    )


def bootstrap(bench: Bench) -> None:
    inputs = f"{quote(real_data('movielens'))}/{{events,labels}}.tsv"
    plain = bench.time("a plain report on movielens", ours=f"kin-ratings -o plain {inputs}")
    bench.time(
        "--bootstrap 40 on movielens",
        ours=f"kin-ratings --bootstrap 40 -o resampled {inputs}",
        floor=times(plain, 8),
        aim=times(plain, 4),
    )


def run(bench: Bench) -> None:
    on_mpd(bench)
    if bench.wants(work := "the whole report on netflix"):
        inputs = f"{quote(workload('netflix'))}/{{events,labels}}.tsv"
        bench.time(work, ours=f"kin-ratings -o rated {inputs}")
    bootstrap(bench)
