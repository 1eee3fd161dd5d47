"""kin-import beside Polars, on synthetic files, and kin-shards beside one process."""

import filecmp
import json
import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from harness import (
    TWICE_AS_FAST,
    Bench,
    Target,
    cached,
    python,
    quote,
    require,
    workload,
)
from import_peer import PATTERN

SHARDS = 8
# Floors lie where only a regression lands. The other formats aim at twice the peer's speed.
FLOORS = {"spotify": Target(ratio=2, memory_share=1 / 3), "log": TWICE_AS_FAST}
USUAL_FLOOR = Target(ratio=1.25)


def playlists() -> pl.DataFrame:
    return pl.read_csv(workload("strands", 0.25) / "events.tsv", separator="\t")


def write_lines(lines: pl.DataFrame, path: Path) -> None:
    lines.write_csv(path, include_header=False, quote_style="never")


def make_netflix(folder: Path) -> None:
    """A fifth of the Prize, in its four files."""
    folder.mkdir()
    rng = np.random.default_rng(1)
    for part in range(4):
        counts = rng.lognormal(6.1, 1.35, 4442).astype(np.int64) + 1
        rows = pl.DataFrame(
            {
                "film": np.repeat(np.arange(len(counts)) + part * len(counts) + 1, counts),
                "user": rng.integers(1, 2_649_430, counts.sum()),
                "stars": rng.integers(1, 6, counts.sum()),
            }
        )
        heading = pl.when(pl.col("film").is_first_distinct()).then(pl.format("{}:\n", "film"))
        line = pl.format("{}{},{},2005-09-06", heading.otherwise(pl.lit("")), "user", "stars")
        write_lines(rows.select(line), folder / f"combined_data_{part + 1}.txt")


def make_lines(path: Path) -> None:
    lists = (
        playlists().group_by("playlist", maintain_order=True).agg(pl.col("artist").str.join(","))
    )
    write_lines(lists.select("artist"), path)


def make_regex(path: Path) -> None:
    line = pl.format('[{}] {} played "{}"', "index", "playlist", "artist")
    write_lines(playlists().with_row_index().select(line), path)


def make_log(path: Path) -> None:
    """2,000 listeners' sessions over two years, newest first."""
    session = pl.col("playlist")
    seconds = 1_600_000_000 + session * 240 + pl.int_range(pl.len()).over(session) * 200
    plays = playlists().select(
        user=pl.format("user{}", session % 2000), artist="artist", time=pl.from_epoch(seconds)
    )
    plays.sort("time", descending=True).write_csv(path, datetime_format="%Y-%m-%dT%H:%M:%S")


def make_spotify(folder: Path) -> None:
    """Ten slices with the fields, and about the size, of the Million Playlist Dataset's."""
    folder.mkdir()
    artists = playlists()["artist"].head(10_000 * 66).to_list()
    names = {f"{kind}_name": "Some Name or Other" for kind in ("track", "album")}
    uris = {f"{kind}_uri": f"spotify:{kind}:{'x' * 22}" for kind in ("artist", "track", "album")}
    for part in range(10):
        lists = [
            {
                "pid": pid,
                "tracks": [
                    {"pos": pos, "artist_name": artists[pid * 66 + pos], **names, **uris}
                    for pos in range(66)
                ],
            }
            for pid in range(part * 1000, part * 1000 + 1000)
        ]
        (folder / f"mpd.slice.{part}.json").write_text(json.dumps({"playlists": lists}, indent=4))


def make_json(path: Path) -> None:
    playlists().select(user=pl.format("user{}", "playlist"), artist="artist").write_ndjson(path)


def make_m3u(folder: Path) -> None:
    folder.mkdir()
    for (number,), rows in playlists().filter(pl.col("playlist") <= 5000).group_by("playlist"):
        entries = (
            f"#EXTINF:200,{a} - Song\n/music/{a}/Album/01 Song.mp3\n" for a in rows["artist"]
        )
        (folder / f"{number}.m3u").write_text("".join(entries))


def make_csv(folder: Path) -> None:
    folder.mkdir()
    for (number,), rows in playlists().filter(pl.col("playlist") <= 5000).group_by("playlist"):
        export = rows.select(pl.lit("Song").alias("Track Name"), pl.col("artist").alias("Artist"))
        export.write_csv(folder / f"{number}.csv")


def make_shards(folder: Path) -> None:
    folder.mkdir()
    events = pl.read_csv(workload("strands") / "events.tsv", separator="\t")
    for shard in range(SHARDS):
        part = events.filter(pl.col("playlist") % SHARDS == shard)
        part.write_csv(folder / f"{shard}.tsv", separator="\t")


def same_bytes(ours: Path, peer: Path) -> None:
    require(filecmp.cmp(ours, peer, shallow=False), "the tables differ")


def same_lists(ours: Path, peer: Path) -> None:
    """The same items, cut at the same places, whatever the lists are called."""
    mine, theirs = (
        pl.read_csv(path, separator="\t").select(pl.col("session").rle_id(), "artist")
        for path in (ours, peer)
    )
    require(mine.equals(theirs), "the lists differ")


def is_first_playlists(ours: Path) -> None:
    expected = playlists().filter(pl.col("playlist") <= 5000)
    require(pl.read_csv(ours, separator="\t").rows() == expected.rows(), "the lists differ")


def run(bench: Bench) -> None:
    jobs: list[tuple[str, str, Callable[[Path], None]]] = [
        ("netflix", "20 M ratings", make_netflix),
        ("lines", "3.7 M entries", make_lines),
        ("regex", "3.7 M lines", make_regex),
        ("log", "3.7 M plays", make_log),
        ("json", "3.7 M lines", make_json),
        ("spotify", "10 slices", make_spotify),
    ]
    for job, size, make in jobs:
        work = f"kin-import {job}, {size}"
        if not bench.wants(work):
            continue
        path = cached(f"import-{job}", make)
        bench.compare(
            work,
            ours=f"kin-import {job} {quote(PATTERN) if job == 'regex' else ''} {quote(path)}",
            peer=python("import_peer.py", job, path),
            peer_name="Polars",
            check=same_lists if job == "log" else same_bytes,
            floor=FLOORS.get(job, USUAL_FLOOR),
            aim=Target(ratio=4) if job == "spotify" else TWICE_AS_FAST,
        )
    for job, make in ("m3u", make_m3u), ("csv", make_csv):
        work = f"kin-import {job}, 5,000 files"
        if not bench.wants(work):
            continue
        bench.time(
            work,
            ours=f"kin-import {job} {quote(cached(f'import-{job}', make))}",
            check=is_first_playlists,
        )
    work = f"kin-shards, strands in {SHARDS} files, one machine"
    if bench.wants(work) and shutil.which("parallel"):
        shards = f"{quote(cached('import-shards', make_shards))}/*.tsv"
        bench.compare(
            work,
            ours=f"kin-shards {shards}",
            peer=f"kin-cooccur {shards}",
            peer_name="one kin-cooccur",
            check=same_bytes,
            floor=Target(ratio=0.7),
        )
