"""The usual Python routes from events to neighbours and to groups: a table on stdout.

The time reported covers reading, computing and writing, after the imports.
"""

import argparse
import sys

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

from answers import NEIGHBOURS, in_lists, incidence
from groups import leiden
from harness import inner_time


def neighbours(events: pd.DataFrame) -> pd.DataFrame:
    items = in_lists(events, 1)
    search = NearestNeighbors(n_neighbors=NEIGHBOURS, metric="cosine", n_jobs=-1)
    distances, others = search.fit(incidence(events, items)).kneighbors()
    return pd.DataFrame(
        {
            "item": np.repeat(items, NEIGHBOURS),
            "rank": np.tile(np.arange(1, NEIGHBOURS + 1), len(items)),
            "neighbour": items[others.ravel()],
            "distance": distances.ravel(),
        }
    )


def groups(events: pd.DataFrame) -> pd.DataFrame:
    return leiden(events).rename_axis("item").reset_index(name="category")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answer", choices=["neighbours", "groups"])
    parser.add_argument("events")
    args = parser.parse_args()
    with inner_time():
        events = pd.read_csv(args.events, sep="\t", quoting=3, dtype=str, keep_default_na=False)
        table = neighbours(events) if args.answer == "neighbours" else groups(events)
        table.to_csv(sys.stdout, sep="\t", index=False)


if __name__ == "__main__":
    main()
