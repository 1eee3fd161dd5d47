"""The whole report on real data. bench_waits.py has it at full size."""

from pathlib import Path

import numpy as np

from harness import Bench, Target, python, quote, real_data, require
from matrices import read_matrix


def like_centralities(ours: Path, peer: Path) -> str:
    mine, theirs = read_matrix(ours), read_matrix(peer)
    row_of = {name: row for row, name in enumerate(mine.rows)}
    shared = [row for row, name in enumerate(theirs.rows) if name in row_of]
    values = mine.values[[row_of[theirs.rows[row]] for row in shared]]
    agreement = np.mean(
        [
            np.corrcoef(values[:, mine.columns.index(name)], theirs.values[shared, column])[0, 1]
            for column, name in enumerate(theirs.columns)
            if name in mine.columns
        ]
    )
    require(agreement > 0.5, f"centralities correlate by only {agreement:.2f}")
    return f"centralities correlate by {agreement:.2f}"


def run(bench: Bench) -> None:
    for name, program in ("yes", "kin-playlists"), ("movielens", "kin-ratings"):
        events, labels = real_data(name) / "events.tsv", real_data(name) / "labels.tsv"
        for options in [], ["--warm"]:
            bench.compare(
                f"the whole report on {name}",
                ours=f"{program} -o ours {quote(events)} {quote(labels)}; cat ours/centrality.tsv",
                peer=python("peer_report.py", events, labels, "peer", *options)
                + "; cat peer/centrality.tsv",
                peer_name="cosine, logistic and UMAP",
                check=like_centralities,
                floor=Target(ratio=3 if options else 10, memory_share=1 / 3),
                aim=Target(ratio=10 if options else 20),
            )
