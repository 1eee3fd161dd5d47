"""kin-import's jobs in Polars. usage: import_peer.py JOB PATH"""

import sys
from collections.abc import Callable
from pathlib import Path

import polars as pl

from harness import inner_time

PATTERN = r'^\[\d+\] (?<list>\d+) played "(?<item>.*)"$'
PAUSE_SECONDS = 1800


def scan_lines(path: Path) -> pl.LazyFrame:
    return pl.scan_csv(
        path, has_header=False, separator="\x01", quote_char=None, schema={"line": pl.String}
    )


def netflix(folder: Path) -> pl.LazyFrame:
    rows = pl.scan_csv(
        sorted(folder.glob("combined_data_*.txt")),
        has_header=False,
        schema={"list": pl.String, "rating": pl.Int8, "date": pl.String},
        truncate_ragged_lines=True,
        missing_columns="insert",
    )
    film = pl.when(pl.col("rating").is_null()).then(pl.col("list")).str.strip_suffix(":")
    ratings = rows.select(user="list", movie=film.cast(pl.Int32).forward_fill(), rating="rating")
    return ratings.filter(pl.col("rating").is_not_null())


def lines(path: Path) -> pl.LazyFrame:
    numbered = scan_lines(path).with_row_index("list", offset=1)
    return numbered.select("list", item=pl.col("line").str.split(",")).explode("item")


def regex(path: Path) -> pl.LazyFrame:
    return scan_lines(path).select(pl.col("line").str.extract_groups(PATTERN)).unnest("line")


def log(path: Path) -> pl.LazyFrame:
    """It numbers its lists, which is cheaper than naming them as kin-import does."""
    plays = pl.scan_csv(
        path, schema={"user": pl.String, "artist": pl.String, "time": pl.Datetime()}
    )
    starts = (pl.col("time").diff().dt.total_seconds() > PAUSE_SECONDS) | pl.col("user").ne_missing(
        pl.col("user").shift()
    )
    ordered = plays.sort("user", "time", maintain_order=True)
    return ordered.select(session=starts.cum_sum(), artist="artist")


def json(path: Path) -> pl.LazyFrame:
    return pl.scan_ndjson(path)


def spotify(folder: Path) -> pl.LazyFrame:
    track = pl.Struct({"pos": pl.Int32, "artist_name": pl.String})
    schema = {"playlists": pl.List(pl.Struct({"pid": pl.Int32, "tracks": pl.List(track)}))}
    slices = pl.concat(pl.read_json(path, schema=schema) for path in sorted(folder.iterdir()))
    playlists = slices.lazy().explode("playlists").unnest("playlists")
    tracks = playlists.explode("tracks").unnest("tracks")
    return tracks.select(playlist="pid", artist="artist_name")


JOBS: dict[str, Callable[[Path], pl.LazyFrame]] = {
    job.__name__: job for job in (netflix, lines, regex, log, json, spotify)
}

if __name__ == "__main__":
    with inner_time():
        JOBS[sys.argv[1]](Path(sys.argv[2])).sink_csv(sys.stdout.buffer, separator="\t")
