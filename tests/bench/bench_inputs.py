"""The main job on the same lists in other forms, on other shapes, and at ten times the size."""

from pathlib import Path

import numpy as np
import polars as pl

from bench_main import beside_polars, same_bytes, same_centralities, to_centrality
from harness import Bench, Measure, Target, cached, cached_output, python, quote, workload
from matrices import read_table, write_table

SEED = 3
AS_CSV = r"tr '\t' ,"
AS_QUOTED_CSV = r"""sed 's/\t/","/; s/.*/"&"\r/'"""


def interleave(events: pl.DataFrame) -> pl.DataFrame:
    """The rows at random times, with each list's own still in order."""
    times = pl.Series(np.random.default_rng(SEED).random(events.height))
    return events.with_columns(time=times).sort(pl.col("time").sort().over("playlist")).drop("time")


def other_forms(bench: Bench, folder: Path) -> None:
    events, labels = folder / "events.tsv", folder / "labels.tsv"
    from_stdin = to_centrality("-", labels, [])
    plain = bench.time("strands, another seed", ours=to_centrality(events, labels, []))
    if not plain:
        return
    check = same_bytes((bench.scratch / "ours.out").rename(bench.scratch / "plain"))

    def converted(name: str, command: str) -> Path:
        return cached_output(f"{folder.name}-{name}", f"{command} < {quote(events)}")

    def time_file(work: str, path: Path, slower: float | None = None) -> None:
        aim = Target(seconds=round(slower * plain.seconds, 2) if slower else None)
        bench.time(work, ours=to_centrality(path, labels, []), check=check, aim=aim)

    def compare_file(work: str, path: Path) -> None:
        bench.compare(
            work,
            ours=to_centrality(path, labels, []),
            peer=python("peer.py", "polars", path, labels),
            peer_name="Polars",
            check=same_centralities,
            floor=Target(ratio=2, memory_share=1 / 3),
            aim=Target(ratio=5),
            scanned=path,
        )

    bench.time("from a pipe", ours=f"cat {quote(events)} | {from_stdin}", check=check)
    time_file("as CSV", converted("comma.csv", AS_CSV), slower=1.3)
    time_file("as CSV, all quoted, CRLF", converted("quoted.csv", AS_QUOTED_CSV), slower=1.3)
    mixed = cached(
        f"{folder.name}-mixed.tsv", lambda to: write_table(interleave(read_table(events)), to)
    )
    time_file("interleaved", mixed)
    compare_file("with lists named in words", converted("named.tsv", "sed '2,$s/^/my list /'"))
    compare_file("from gzip", converted("events.tsv.gz", "gzip -1"))


def reshaped(folder: Path, name: str, events: list[pl.Expr], labels: list[pl.Expr]) -> Path:
    def make(path: Path) -> None:
        path.mkdir()
        for file, changes in ("events.tsv", events), ("labels.tsv", labels):
            write_table(read_table(folder / file).with_columns(changes), path / file)

    return cached(f"{folder.name}-{name}", make)


def other_shapes(bench: Bench, folder: Path) -> None:
    longer = [pl.col("artist") + " and the Long-Named Orchestra of Somewhere Rather Far Away" * 2]
    many = [pl.format("Tag {}", pl.int_range(pl.len()) % 1000).alias("genre")]
    halves = [(2 * pl.int_range(pl.len()) // pl.len()).alias("playlist")]
    shapes = {
        "names of 130 bytes": reshaped(folder, "long", longer, longer),
        "1,000 categories": reshaped(folder, "tags", [], many),
        "two huge lists": reshaped(folder, "two", halves, []),
    }
    for work, path in shapes.items():
        aim = Target(ratio=5 if work.startswith("names") else None)
        beside_polars(bench, f"strands x 0.3, {work}", path, [], Target(ratio=2), aim)


def growth(bench: Bench) -> None:
    """Ten times the input may cost a little more than ten times the time, and no more."""
    before: Measure | None = None
    for scale in 0.03, 0.3, 3:
        folder = workload("strands", scale, SEED)
        before = bench.time(
            f"strands x {scale}",
            ours=to_centrality(folder / "events.tsv", folder / "labels.tsv", []),
            aim=Target(seconds=round(12 * before.seconds, 2) if before else None),
        )


def run(bench: Bench) -> None:
    other_forms(bench, workload("strands", seed=SEED))
    other_shapes(bench, workload("strands", 0.3, SEED))
    growth(bench)
