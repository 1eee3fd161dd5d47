"""kin-fit's default beside scikit-learn's on real music, and the four analyses' times."""

from functools import partial
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from harness import Bench, Target, python, quote, real_data, require
from matrices import read_matrix

SEEDS = 1, 2, 3
# The AUC moves by about this much with the folds, so a smaller gap is level.
LEVEL = 0.01


class Task(NamedTuple):
    """The commands that print a matrix of features, and its labels."""

    features: str
    labels: str


def data(*names: str) -> str:
    return " ".join(quote(real_data(name)) for name in names)


def tasks() -> dict[str, Task]:
    bag = "kin-bag --features songwriter --presence"
    beatles = f"kin-chords --keys {data('beatles/keylab', 'beatles/chordlab')}"
    ryans, genres = data("tunes/ryans.abc"), f"cat {data('cal500/genres.tsv')}"
    common_modes = "awk 'NR == 1 || /\\t(major|minor|dorian|mixolydian)$/'"
    return {
        "bands": Task(f"{bag} {data('bands/notes.tsv')}", f"cat {data('bands/artists.tsv')}"),
        "CAL500's audio": Task(f"cat {data('cal500/audio.tsv')}", genres),
        "Ryan's modes": Task(
            f"kin-abc {ryans} | kin-bag", f"kin-abc --pieces {ryans} | cut -f 1,6 | {common_modes}"
        ),
        "Beatles": Task(f"{beatles} | {bag}", f"cat {data('beatles/authors.tsv')}"),
        "lead sheets": Task(
            f"{bag} {data('songbook/notes.tsv')}", f"cat {data('songbook/composers.tsv')}"
        ),
        "CAL500's attributes": Task(f"cat {data('cal500/attributes.tsv')}", genres),
    }


OURS = "kin-fit -l labels.tsv --fold-file folds.tsv features.tsv"


def peer(kind: str) -> str:
    return python("peer_logistic.py", "features.tsv", "labels.tsv", "folds.tsv", kind)


def prepare(bench: Bench, task: Task, seed: int) -> None:
    bench.output(task.features, "features.tsv")
    bench.output(task.labels, "labels.tsv")
    dealing = f"kin-fit -l labels.tsv --folds 10 --seed {seed} --print-folds features.tsv"
    bench.output(dealing, "folds.tsv")


def auc_of(bench: Bench, command: str) -> float:
    scores = bench.output(f"{command} | kin-score -l labels.tsv --measure auc")
    return float(read_matrix(scores).values[-1, 0])


def is_level(bench: Bench, task: Task) -> str:
    runs = []
    for seed in SEEDS:
        prepare(bench, task, seed)
        runs.append([auc_of(bench, command) for command in (OURS, peer("plain"), peer("scaled"))])
    ours, plain, scaled = map(mean, zip(*runs, strict=True))
    remark = f"AUC {ours:.3f}; LogisticRegression {plain:.3f}, standardised {scaled:.3f}"
    require(ours >= max(plain, scaled) - LEVEL, remark)
    return remark


def predicts_as_well(bench: Bench, ours: Path, theirs: Path) -> str:
    mine, other = (auc_of(bench, f"cat {quote(path)}") for path in (ours, theirs))
    remark = f"AUC {mine:.3f} against {other:.3f}"
    require(mine >= other - LEVEL, remark)
    return remark


def run(bench: Bench) -> None:
    for name, task in tasks().items():
        bench.verify(f"kin-fit's default on {name}", partial(is_level, bench, task))
    prepare(bench, tasks()["CAL500's audio"], SEEDS[0])
    bench.compare(
        "kin-fit on CAL500's audio, 10 folds",
        ours=OURS,
        peer=peer("tuned"),
        peer_name="LogisticRegressionCV",
        check=partial(predicts_as_well, bench),
    )

    bands = data("bands/notes.tsv", "bands/artists.tsv")
    cal500 = data("cal500/attributes.tsv", "cal500/audio.tsv", "cal500/genres.tsv")
    bench.time("kin-tunes on Ryan's", ours=f"kin-tunes -o tunes {data('tunes/ryans.abc')}")
    bench.time("kin-authors on bands", ours=f"kin-authors -o authors {bands}")
    bench.time("kin-style on bands", ours=f"kin-style -o style {bands}")
    bench.time("kin-genres on CAL500", ours=f"kin-genres -o genres {cal500}", aim=Target(seconds=3))
