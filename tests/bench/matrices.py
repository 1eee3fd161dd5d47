"""Matrix tables for benchmarks and their peers: reading, writing and comparing."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from harness import require

Floats = NDArray[np.float64]


class Matrix(NamedTuple):
    rows: list[str]
    columns: list[str]
    values: Floats

    def arranged(self, rows: Sequence[str], columns: Sequence[str] | None = None) -> Floats:
        """The values with rows, and perhaps columns, in the order of these names."""
        row_at = {name: i for i, name in enumerate(self.rows)}
        values = self.values[[row_at[name] for name in rows]]
        return values[:, [self.columns.index(name) for name in columns or self.columns]]


def read_table(path: Path | str) -> pl.DataFrame:
    """Any of our tables, with every cell as text."""
    return pl.read_csv(path, separator="\t", quote_char=None, infer_schema=False)


def read_matrix(path: Path | str) -> Matrix:
    with Path(path).open(encoding="utf-8") as file:
        corner, *columns = file.readline().rstrip("\n").split("\t")
    schema = {corner: pl.String} | dict.fromkeys(columns, pl.Float64)
    missing = dict.fromkeys(columns, "NA")
    table = pl.read_csv(path, separator="\t", quote_char=None, schema=schema, null_values=missing)
    return Matrix(table[corner].to_list(), columns, table.drop(corner).to_numpy(order="c"))


def write_table(table: pl.DataFrame, path: Path | None = None) -> None:
    """To standard output if there is no path."""
    out = path or sys.stdout.buffer
    table.write_csv(out, separator="\t", quote_style="never", null_value="NA")


def write_matrix(matrix: Matrix, path: Path | None = None) -> None:
    table = pl.DataFrame(matrix.values, schema=matrix.columns, orient="row").fill_nan(None)
    write_table(table.insert_column(0, pl.Series("item", matrix.rows)), path)


def same_matrix(ours: Path, peer: Path, tolerance: float) -> str:
    """A check: the same rows and columns, in any order, with values this close."""
    a, b = read_matrix(ours), read_matrix(peer)
    require(sorted(a.rows) == sorted(b.rows), "the rows differ")
    require(sorted(a.columns) == sorted(b.columns), "the columns differ")
    theirs = b.arranged(a.rows, a.columns)
    require(np.array_equal(np.isnan(a.values), np.isnan(theirs)), "the NA cells differ")
    gap = float(np.nanmax(np.abs(a.values - theirs)))
    require(gap <= tolerance, f"values differ by {gap:.2g}")
    return f"equal within {gap:.1g}"
