"""Joins in Polars. Usage: peer_labels.py titles|labels SIDE_TABLE TABLE"""

import sys

import polars as pl

from harness import inner_time


def read(path: str) -> pl.LazyFrame:
    return pl.scan_csv(path, separator="\t", infer_schema=False)


def with_titles(titles: pl.LazyFrame, table: pl.LazyFrame) -> pl.LazyFrame:
    joined = table.join(titles, left_on="item", right_on="id", how="left", maintain_order="left")
    return joined.with_columns(item=pl.coalesce("title", "item")).drop("title")


def with_labels(labels: pl.LazyFrame, table: pl.LazyFrame) -> pl.LazyFrame:
    cells = labels.group_by(item="artist").agg(category=pl.col("genre").unique().str.join("|"))
    return table.join(cells, on="item", how="left", maintain_order="left")


def main() -> None:
    work, side, table = sys.argv[1:]
    join = with_titles if work == "titles" else with_labels
    with inner_time():
        join(read(side), read(table)).sink_csv(sys.stdout.buffer, separator="\t")


if __name__ == "__main__":
    main()
