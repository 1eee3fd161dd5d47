"""The usual Python route to a report's answers: cosine neighbours, logistic regression and UMAP.

It writes centrality.tsv, correlation.tsv, nearest.tsv and map.tsv, but no figure and no page.
With --warm it runs twice and reports the second time, without imports or numba's compiling.
"""

import argparse
import warnings
from pathlib import Path

import numpy as np
import polars as pl
import scipy.sparse as sp
from scipy.stats import rankdata
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from umap import UMAP

from harness import inner_time

NEIGHBOURS, DIMENSIONS, LEAST_LISTS = 5, 256, 5


def read_pairs(path: Path, names: list[str]) -> pl.DataFrame:
    table = pl.read_csv(path, separator="\t", quote_char=None, infer_schema=False, columns=[0, 1])
    return table.rename(dict(zip(table.columns, names, strict=True))).unique()


def incidence(table: pl.DataFrame, items: pl.Series, column: str) -> tuple[sp.csr_array, list[str]]:
    """Items by the values of the column, and those values."""
    table = table.filter(pl.col("item").is_in(items.implode()))
    values = table[column].unique().sort()
    rows = table["item"].cast(pl.Enum(items)).to_physical().to_numpy()
    columns = table[column].cast(pl.Enum(values)).to_physical().to_numpy()
    cells = (np.ones(len(rows), np.float32), (rows, columns))
    return sp.csr_array(cells, shape=(len(items), len(values))), values.to_list()


def report(events_path: Path, labels_path: Path, out: Path) -> None:
    events = read_pairs(events_path, ["list", "item"])
    items = events["item"].value_counts().filter(pl.col("count") >= LEAST_LISTS)["item"].sort()
    lists = normalize(incidence(events, items, "list")[0])
    similar = (lists @ lists.T).toarray()
    np.fill_diagonal(similar, -1)
    best = np.argpartition(-similar, NEIGHBOURS, axis=1)[:, :NEIGHBOURS]

    left, singular, _ = randomized_svd(lists, DIMENSIONS, random_state=0)
    vectors = left * singular
    sparse_truth, categories = incidence(read_pairs(labels_path, ["item", "label"]), items, "label")
    truth = sparse_truth.toarray()
    known = truth.any(axis=1)
    model = LogisticRegression(C=3, max_iter=300)
    scores = np.column_stack(
        [model.fit(vectors[known], y[known]).predict_proba(vectors)[:, 1] for y in truth.T]
    )
    points = UMAP(metric="cosine").fit_transform(vectors)

    def save(name: str, ids: pl.Series, columns: pl.DataFrame) -> None:
        columns.insert_column(0, ids.alias("item")).write_csv(out / f"{name}.tsv", separator="\t")

    out.mkdir(exist_ok=True)
    save("centrality", items, pl.DataFrame(100 * rankdata(scores, axis=0) / len(items), categories))
    save("correlation", pl.Series(categories), pl.DataFrame(np.corrcoef(scores.T), categories))
    save("map", items, pl.DataFrame(points, ["x", "y"]))
    each = items.gather(np.repeat(np.arange(len(items)), NEIGHBOURS))
    save("nearest", each, pl.DataFrame({"neighbour": items.gather(best.ravel())}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "events", "labels", "out":
        parser.add_argument(name, type=Path)
    parser.add_argument("--warm", action="store_true")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    report(args.events, args.labels, args.out)
    if args.warm:
        with inner_time():
            report(args.events, args.labels, args.out)


if __name__ == "__main__":
    main()
