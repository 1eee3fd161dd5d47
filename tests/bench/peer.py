"""The main job as an expert would write it in Python: events to centrality, on stdout.

usage: peer.py {polars,duckdb} EVENTS LABELS [--min-rating R]

Without --min-rating the events are ordered playlists; with it they are rated baskets.
The engine reads and counts; SciPy does the algebra, and never builds a dense item x item matrix.
"""

import argparse
import sys

import numpy as np
import polars as pl
import scipy.sparse as sp

WEIGHTS = (1.0, 0.8, 0.64)
Counted = tuple[pl.Series, sp.csr_array]


def symmetric(a: np.ndarray, b: np.ndarray, weight: np.ndarray, n: int) -> sp.csr_array:
    upper = sp.csr_array((weight, (a, b)), shape=(n, n))
    return upper + upper.T


def baskets(list_id: np.ndarray, item: np.ndarray, n: int) -> sp.csr_array:
    member = sp.csr_array(
        (np.ones(len(item), np.float32), (list_id, item)), shape=(list_id.max() + 1, n)
    )
    member.data[:] = 1
    both = member.T.tocsr() @ member
    both.setdiag(0)
    both.eliminate_zeros()
    return both


def with_polars(path: str, min_rating: float | None) -> Counted:
    events = pl.scan_csv(path, separator="\t", quote_char=None)
    if min_rating is not None:
        events = events.filter(pl.nth(2) >= min_rating)
    is_named = events.collect_schema().dtypes()[0] == pl.String
    lists = pl.nth(0).rle_id().cast(pl.Int64) if is_named else pl.nth(0)
    table = events.select(list=lists, item=pl.nth(1).cast(pl.String).cast(pl.Categorical)).collect(
        engine="streaming"
    )
    item = table["item"].to_physical().to_numpy().astype(np.int32)
    distinct = table["item"].unique()
    names = distinct.cast(pl.String).gather(distinct.to_physical().arg_sort())
    list_id, n = table["list"].to_numpy(), len(names)
    if min_rating is not None:
        return names, baskets(list_id, item, n)
    total = sp.csr_array((n, n))
    for step, weight in enumerate(WEIGHTS, 1):
        x, y = item[:-step], item[step:]
        keep = (list_id[:-step] == list_id[step:]) & (x != y)
        key = (list_id[step:] * n + np.minimum(x, y)) * n + np.maximum(x, y)
        key = np.sort(key[keep])
        pair = np.sort(key[np.r_[True, key[1:] != key[:-1]]] % (n * n))
        start = np.flatnonzero(np.r_[True, pair[1:] != pair[:-1]])
        total += symmetric(
            pair[start] // n, pair[start] % n, weight * np.diff(start, append=len(pair)), n
        )
    return names, total


def with_duckdb(path: str, min_rating: float | None) -> Counted:
    import duckdb

    db = duckdb.connect(config={"preserve_insertion_order": True})
    db.execute("set enable_progress_bar = false")
    where = "" if min_rating is None else f"where #3 >= {min_rating}"
    db.execute(
        f"""create table raw as select #1 as list, #2::varchar as name
            from read_csv(?, delim='\t', quote='') {where}""",
        [path],
    )
    db.execute("""create table names as select name, (row_number() over () - 1)::int as item
        from (select distinct name from raw)""")
    db.execute("""create table e as select raw.rowid as at_row, list, item
        from raw join names using (name)""")
    names = db.sql("select name from names order by item").pl()["name"]
    if min_rating is not None:
        columns = db.sql("select list, item from e").pl()
        return names, baskets(columns["list"].to_numpy(), columns["item"].to_numpy(), len(names))
    db.execute("""create table near as select list, item,
        lead(item, 1) over w as y0, lead(item, 2) over w as y1, lead(item, 3) over w as y2
        from e window w as (partition by list order by at_row)""")
    gaps = " union all ".join(
        f"""select distinct list, least(item, y{k}) as a, greatest(item, y{k}) as b,
        {w}::double as w from near where y{k} <> item"""
        for k, w in enumerate(WEIGHTS)
    )
    pairs = db.sql(f"select a, b, sum(w) as w from ({gaps}) group by a, b").pl()
    a, b, weight = (column.to_numpy() for column in pairs)
    return names, symmetric(a, b, weight, len(names))


def affinity(pairs: sp.csr_array, member: np.ndarray) -> np.ndarray:
    n = pairs.shape[0]
    profile = pairs @ member
    profile /= np.maximum(profile.sum(1, keepdims=True), np.finfo(float).tiny)
    mean = pairs @ np.ones(n) / (n - 1)
    starts = pairs.indptr[:-1]
    low = np.where(np.diff(pairs.indptr) == n - 1, np.minimum.reduceat(pairs.data, starts), 0)
    spread = np.maximum(np.maximum.reduceat(pairs.data, starts) - mean, mean - low)
    centred = pairs @ profile - mean[:, None] * (profile.sum(0) - profile)
    return np.asarray((centred / spread[:, None] / n + 1) / 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", choices=["polars", "duckdb"])
    parser.add_argument("events")
    parser.add_argument("labels")
    parser.add_argument("--min-rating", type=float)
    args = parser.parse_args()

    names, pairs = (with_polars if args.engine == "polars" else with_duckdb)(
        args.events, args.min_rating
    )
    linked = np.flatnonzero(np.diff(pairs.indptr))
    if len(linked) < len(names):
        names, pairs = names.gather(linked), pairs[linked][:, linked]

    labels = pl.read_csv(
        args.labels,
        separator="\t",
        quote_char=None,
        infer_schema=False,
        new_columns=["item", "category"],
    )
    labels = labels.join(pl.DataFrame({"item": names}).with_row_index(), on="item")
    categories, column = np.unique(labels["category"].to_numpy(), return_inverse=True)
    member = np.zeros((len(names), len(categories)))
    member[labels["index"].to_numpy(), column] = 1

    table = pl.DataFrame(affinity(pairs, member), schema=list(categories))
    table = table.select(pl.all().rank("max") * (100 / len(names))).insert_column(
        0, names.alias("item")
    )
    table.write_csv(sys.stdout.buffer, separator="\t", quote_style="never")


if __name__ == "__main__":
    main()
