"""kin-similar: its speed beside scikit-learn, and how well --together completes lists.

For recall at 10, a fifth of the lists are held out. Each that has at least four items is cut into
two random halves: a method gets one, and is scored by the share of the other among its ten picks.
"""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.preprocessing import normalize

from answers import in_lists, incidence, liked, read
from harness import Bench, cached_output, python, quote, real_data, require, workload
from matrices import Floats

PICKS = 10
SEEDS = range(10, 15)
LEAST_RATING = {"yes": None, "movielens": 4, "tweetings": 8, "groceries": None}


def split(events: pd.DataFrame, seed: int) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The lists to learn from, and the given and hidden halves of the others."""
    rng = np.random.default_rng(seed)
    entries = events.iloc[:, :2].set_axis(["list", "item"], axis=1).drop_duplicates()
    lists = entries["list"].unique()
    is_held_out = entries["list"].isin(rng.permutation(lists)[: len(lists) // 5])
    held_out = entries[is_held_out].sample(frac=1, random_state=rng)
    held_out = held_out[held_out.groupby("list")["item"].transform("size") >= 4]
    is_given = held_out.groupby("list").cumcount() % 2 == 0
    return entries[~is_held_out], held_out[is_given], held_out[~is_given]


def recall(picks: pd.DataFrame, hidden: pd.DataFrame) -> float:
    hits = hidden.merge(picks[["list", "item"]], how="left", indicator=True)
    return float((hits["_merge"] == "both").groupby(hits["list"]).mean().mean())


def peers_picks(known: pd.DataFrame, given: pd.DataFrame) -> dict[str, pd.DataFrame]:
    items = in_lists(known, 1)
    given = given[given["item"].isin(items)]
    held, asked = incidence(known, items), incidence(given, items).T
    unit = normalize(held)

    def best(scores: Floats) -> pd.DataFrame:
        top = np.argsort(np.where(asked.toarray() > 0, np.inf, -scores), axis=1)[:, :PICKS]
        lists = np.repeat(given["list"].unique(), PICKS)
        return pd.DataFrame({"list": lists, "item": items[top.ravel()]})

    return {"popularity": best(held.sum(1)), "cosine": best((asked @ (unit @ unit.T)).toarray())}


def recalls_in(bench: Bench, events: pd.DataFrame, seed: int) -> dict[str, float]:
    known, given, hidden = split(events, seed)
    known.to_csv(bench.scratch / "known.tsv", sep="\t", index=False)
    given.to_csv(bench.scratch / "given.tsv", sep="\t", index=False)
    ours = f"kin-cooccur --baskets known.tsv | kin-similar --together --items given.tsv -n {PICKS}"
    picks = {"ours": read(bench.output(ours))} | peers_picks(known, given)
    return {who: recall(table, hidden) for who, table in picks.items()}


def completes_lists(bench: Bench, name: str) -> str:
    events = liked(read(real_data(f"{name}/events.tsv")), LEAST_RATING[name])
    recalls = pd.DataFrame(recalls_in(bench, events, seed) for seed in SEEDS).mean().to_dict()
    remark = ", ".join(f"{who} {value:.3f}" for who, value in recalls.items())
    # The mean of five splits still scatters by a few percent.
    require(recalls["ours"] >= 0.97 * max(recalls.values()), remark)
    return remark


def covers_the_same_items(events: Path, ours: Path, peer: Path) -> None:
    """Of those in several lists: in just one, an item's partners may all tie, and go unranked."""
    known = in_lists(read(events), 2)
    mine, theirs = (known.isin(read(path)["item"]).sum() for path in (ours, peer))
    require(mine >= 0.98 * theirs, f"neighbours for {mine} items, against {theirs}")


def run(bench: Bench) -> None:
    for name in LEAST_RATING:
        bench.verify(f"kin-similar: recall at 10 on {name}", partial(completes_lists, bench, name))
    for name in "yes", "movielens":
        with bench.attempt(f"kin-similar: {name}"):
            events = real_data(f"{name}/events.tsv")
            bench.compare(
                f"kin-similar: {name}, from events",
                ours=f"kin-cooccur --partners auto {quote(events)} | kin-similar",
                peer=python("peer_similar.py", "neighbours", events),
                peer_name="scikit-learn",
                check=partial(covers_the_same_items, events),
            )
    if not bench.wants("kin-similar: mpd, 30 each") and not bench.wants(
        "kin-umap: those neighbours"
    ):
        return
    events = workload("mpd") / "events.tsv"
    pairs = cached_output("mpd-partners.tsv", f"kin-cooccur --partners auto {quote(events)}")
    bench.time("kin-similar: mpd, 30 each", ours=f"kin-similar -n 30 {quote(pairs)}")
    neighbours = cached_output("mpd-neighbours.tsv", f"kin-similar -n 30 {quote(pairs)}")
    bench.time("kin-umap: those neighbours", ours=f"kin-umap {quote(neighbours)}")
