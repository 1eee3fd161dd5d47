"""Maps and neighbours with scikit-learn and umap-learn: a matrix in, a table on stdout.

The time reported covers reading, computing and writing, after the imports and a warm-up.
"""

import argparse
import warnings

import numpy as np
import polars as pl
from sklearn.manifold import MDS
from sklearn.neighbors import NearestNeighbors

from harness import inner_time
from matrices import Floats, Matrix, read_matrix, write_matrix, write_table


def neighbours(matrix: Matrix, algorithm: str, count: int = 5) -> pl.DataFrame:
    # Brute force subtracts squared lengths, which is exact enough only around the origin.
    search = NearestNeighbors(n_neighbors=count, algorithm=algorithm, n_jobs=-1)
    distances, others = search.fit(matrix.values - matrix.values.mean(0)).kneighbors()
    names = pl.Series(matrix.rows)
    return pl.DataFrame(
        {
            "item": names.gather(np.repeat(np.arange(len(names)), count)),
            "rank": np.tile(np.arange(1, count + 1), len(names)),
            "neighbour": names.gather(others.ravel()),
            "distance": distances.ravel(),
        }
    )


def map_of(values: Floats, method: str, seed: int | None) -> Floats:
    if method == "mds":
        return np.asarray(MDS(init="classical_mds", n_init=1).fit_transform(values))
    from umap import UMAP

    # Without a seed it uses all cores.
    return np.asarray(UMAP(random_state=seed).fit_transform(values), np.float64)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("method", choices=["mds", "umap", "brute", "kd_tree", "ball_tree"])
    parser.add_argument("matrix")
    parser.add_argument("--seed", type=int)
    args = parser.parse_args()
    warnings.simplefilter("ignore")

    whole = read_matrix(args.matrix)
    # umap-learn compiles other code from 4,096 rows on.
    size = 4100 if args.method == "umap" else 100
    start = Matrix(whole.rows[:size], whole.columns, whole.values[:size].copy())
    del whole
    if args.method in ("mds", "umap"):
        map_of(start.values, args.method, args.seed)
        with inner_time():
            matrix = read_matrix(args.matrix)
            points = map_of(matrix.values, args.method, args.seed)
            write_matrix(Matrix(matrix.rows, ["x", "y"], points))
    else:
        neighbours(start, args.method)
        with inner_time():
            write_table(neighbours(read_matrix(args.matrix), args.method))


if __name__ == "__main__":
    main()
