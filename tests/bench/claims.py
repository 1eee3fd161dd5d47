"""Does a report claim only what is so?

usage: claims.py EVENTS LABELS COMMAND [--seed N] [--no-groups]

COMMAND is a report that reads {events} and {labels} and writes into {out}; {labels} is empty where
it is to find groups. A table that it leaves out counts as having no rows.

Where there is nothing to find, each of these should be 0:
  null_labels  rows of core, bridges, contradictions and related, with the labels shuffled
  null_lists   the same with the labels as given, and the items shuffled among the lists
  null_groups  share of the items that get a group, with the items shuffled among the lists
Where there is something:
  groups       share of the items that get a group
  steady       share of those whose group keeps its name when one list in a hundred is dropped
  cores        share of the categories that get a core, with a fifth of the items' labels hidden
  core         share of those cores' rows whose item has the category
  renamed      share of those rows that stay when the items get other names
  doubted      share of the labelled items that are doubted, with the labels as given
  precision    with one label in twenty replaced at random: share of the doubted that were hit
  recall       and share of the hit items that are doubted
  bridges      number of bridges in half of the lists
  repeat       share of those whose category is the item's likeliest other in the other half
Shares of items are of those in at least 5 lists.
"""

import argparse
import shlex
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from answers import in_lists, membership, read

type Table = pd.DataFrame
Report = Callable[[Table, Table | None], dict[str, Table]]  # events, labels

LEAST_LISTS = 5
CLAIMS = "core", "bridges", "contradictions", "related"
NO_ROWS = pd.DataFrame(columns=["item", "category"])


def run_report(command: str, events: Table, labels: Table | None) -> dict[str, Table]:
    with tempfile.TemporaryDirectory() as folder:
        line = command.replace("{out}", shlex.quote(f"{folder}/out"))
        for name, table in ("events", events), ("labels", labels):
            if table is not None:
                table.to_csv(f"{folder}/{name}", sep="\t", index=False, quoting=3)
            place = "" if table is None else shlex.quote(f"{folder}/{name}")
            line = line.replace(f"{{{name}}}", place)
        subprocess.run(["bash", "-o", "pipefail", "-ec", line], check=True)
        paths = {
            name: Path(f"{folder}/out/{name}.tsv") for name in (*CLAIMS, "groups", "membership")
        }
        tables = {name: read(path) if path.exists() else NO_ROWS for name, path in paths.items()}
        return tables | {"groups": tables["groups"].rename(columns={"group": "category"})}


def some_lists(events: Table, part: float, rng: np.random.Generator) -> pd.Series:
    lists = events.iloc[:, 0].unique()
    return events.iloc[:, 0].isin(lists[rng.random(len(lists)) < part])


def cells(table: Table) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(table[["item", "category"]])


def shuffle_lists(events: Table, rng: np.random.Generator) -> Table:
    column = events.columns[1]
    return events.assign(**{column: rng.permutation(events[column])})


def judge_groups(report: Report, events: Table, rng: np.random.Generator) -> dict[str, float]:
    seen, shuffled = in_lists(events, LEAST_LISTS), shuffle_lists(events, rng)
    groups = report(events, None)["groups"]
    groups = groups[groups["item"].isin(seen)]
    again = report(events[some_lists(events, 0.99, rng)], None)["groups"]
    return {
        "null_groups": seen.isin(report(shuffled, None)["groups"]["item"]).mean(),
        "groups": seen.isin(groups["item"]).mean(),
        "steady": cells(groups).isin(cells(again)).mean(),
    }


def judge_cores(
    report: Report, events: Table, labels: Table, rng: np.random.Generator
) -> dict[str, float]:
    labelled, column = labels["item"].unique(), events.columns[1]
    swapped = dict(zip(labelled, rng.permutation(labelled), strict=True))
    null = report(events, labels.assign(item=labels["item"].map(swapped)))

    shown = labels[labels["item"].isin(labelled[rng.random(len(labelled)) > 0.2])]
    core = report(events, shown)["core"]
    names = pd.Index(events[column].unique()).union(labelled)
    other_name = pd.Series([f"n{number}" for number in rng.permutation(len(names))], names)

    def rename(table: Table, where: str) -> Table:
        return table.assign(**{where: table[where].map(other_name)})

    again = report(rename(events, column), rename(shown, "item"))["core"]
    categories = labels[labels["item"].isin(in_lists(events, LEAST_LISTS))]["category"]
    return {
        "null_labels": sum(len(null[name]) for name in CLAIMS),
        "cores": core["category"].nunique() / categories.nunique(),
        "core": cells(core[core["item"].isin(labelled)]).isin(cells(labels)).mean(),
        "renamed": cells(rename(core, "item")).isin(cells(again)).mean(),
    }


def judge_doubts(
    report: Report, events: Table, labels: Table, rng: np.random.Generator
) -> dict[str, float]:
    judged = in_lists(events, LEAST_LISTS).intersection(labels["item"].unique())
    drawn = rng.choice(labels["category"], len(labels))
    categories = np.where(rng.random(len(labels)) < 0.05, drawn, labels["category"])
    spoilt = labels.assign(category=categories).drop_duplicates()
    hit = judged.isin(spoilt["item"][~cells(spoilt).isin(cells(labels))])
    doubted = judged.isin(report(events, spoilt)["contradictions"]["item"])
    return {
        "doubted": judged.isin(report(events, labels)["contradictions"]["item"]).mean(),
        "precision": hit[doubted].mean() if doubted.any() else np.nan,
        "recall": doubted[hit].mean(),
    }


def judge_bridges(
    report: Report, events: Table, labels: Table, rng: np.random.Generator
) -> dict[str, float]:
    in_first = some_lists(events, 0.5, rng)
    bridges = report(events[in_first], labels)["bridges"]
    other = report(events[~in_first], labels)["membership"].set_index("item").astype(float)
    own = membership(labels, other.index).reindex(columns=other.columns, fill_value=0)
    likeliest = other.mask(own > 0, -1).idxmax(axis=1)
    return {
        "bridges": len(bridges),
        "repeat": (bridges["item"].map(likeliest) == bridges["category"]).mean(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("events")
    parser.add_argument("labels")
    parser.add_argument("command")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-groups", action="store_true", help="judge only the labelled report")
    args = parser.parse_args()
    events, labels = read(args.events), read(args.labels).set_axis(["item", "category"], axis=1)
    report, rng = partial(run_report, args.command), np.random.default_rng(args.seed)
    figures: dict[str, float] = {}
    for judge in judge_cores, judge_doubts, judge_bridges:
        figures |= judge(report, events, labels, rng)
    if not args.no_groups:
        figures |= judge_groups(report, events, rng)
    null = report(shuffle_lists(events, rng), labels)
    figures["null_lists"] = sum(len(null[name]) for name in CLAIMS)
    print(*figures, sep="\t")
    print(*(f"{figure:.3g}" for figure in figures.values()), sep="\t")


if __name__ == "__main__":
    main()
