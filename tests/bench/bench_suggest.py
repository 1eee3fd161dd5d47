"""kin-suggest: its speed against item2vec with logistic regression, and what it recovers."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from harness import Bench, Target, python, quote, real_data, require, workload
from matrices import read_matrix, read_table


class DataSet(NamedTuple):
    name: str
    options: str
    least_precision: float

    def files(self) -> tuple[Path, Path]:
        return real_data(f"{self.name}/events.tsv"), real_data(f"{self.name}/labels.tsv")

    def recovery(self, *arguments: str) -> str:
        return python("recovery.py", *self.files(), *arguments, *self.options.split())


DATA_SETS = [
    DataSet("yes", "", 0.585),
    DataSet("movielens", "--min-rating 4 --min-lists 5", 0.565),
    DataSet("tweetings", "--min-rating 8 --min-lists 5", 0.405),
]


def suggest(events: Path, labels: Path, options: str = "") -> str:
    return f"kin-cooccur {options} {quote(events)} | kin-suggest -l {quote(labels)}"


def same_question(ours: Path, peer: Path) -> str:
    """The methods differ, so their probabilities can only be alike."""
    a, b = read_matrix(ours), read_matrix(peer)
    require(sorted(a.rows) == sorted(b.rows), "the items differ")
    likeness = np.corrcoef(a.arranged(b.rows, b.columns).ravel(), b.values.ravel())[0, 1]
    require(likeness > 0.6, f"the probabilities correlate by only {likeness:.2f}")
    return f"probabilities correlate by {likeness:.2f}"


def recovers(bench: Bench, data: DataSet) -> str:
    row = read_table(bench.output(data.recovery("kin-suggest -l {}"))).row(0, named=True)
    remark = f"mean average precision {row['mean_ap']}; said {row['said']}, right {row['right']}"
    require(float(row["mean_ap"]) >= data.least_precision, remark)
    require(abs(float(row["said"]) - float(row["right"])) <= 0.05, remark)
    return remark


def beats_spreading(bench: Bench, data: DataSet) -> str:
    table = read_table(
        bench.output(data.recovery("kin-suggest -l {}", "spreading", "--examples", "3"))
    )
    precision, top = (np.array(table[column], float) for column in ("mean_ap", "top1"))
    remark = (
        f"mean average precision {precision[0]} against label spreading's {precision[1]}; "
        f"top category right {top[0]} against {top[1]}"
    )
    require(precision[0] > precision[1] and top[0] > top[1], remark)
    return remark


def finds_planted_genres(evaluation: Path) -> str:
    precision = np.array(read_table(evaluation)["average_precision"], float).mean()
    require(precision > 0.9, f"mean average precision is only {precision:.3f}")
    return f"mean average precision {precision:.3f}"


def run(bench: Bench) -> None:
    for data in DATA_SETS:
        with bench.attempt(f"{data.name} to probabilities"):
            bench.compare(
                f"{data.name} to probabilities",
                ours=suggest(*data.files(), data.options),
                peer=data.recovery("item2vec", "--fit"),
                peer_name="item2vec + logistic",
                check=same_question,
                floor=Target(ratio=2.5),
                aim=Target(ratio=5),
            )
            bench.verify(f"{data.name}, hidden labels", partial(recovers, bench, data))
            bench.verify(f"{data.name}, three examples", partial(beats_spreading, bench, data))

    if not bench.wants("mpd to held-out precision"):
        return
    folder = workload("mpd")
    bench.time(
        "mpd to held-out precision",
        ours=suggest(folder / "events.tsv", folder / "labels.tsv", "--partners auto")
        + " --evaluate",
        check=finds_planted_genres,
        aim=Target(seconds=15),
    )
