"""kin-cluster beside Leiden on cosine neighbours and k-means on an SVD, as judged by groups.py."""

import random
from functools import partial
from pathlib import Path

from answers import read
from groups import command, judge, kmeans, leiden
from harness import BIN, Bench, Target, cached_output, python, quote, real_data, require, workload

DATA = "yes", "movielens", "tweetings", "groceries"
COUNT = f"{quote(BIN / 'kin-cooccur')} -q --partners 300 --min-lists 3 {{events}}"
GROUPS = f"{COUNT} | {quote(BIN / 'kin-cluster')} -q --events {{events}} -"


def as_good_as_the_peers(name: str) -> str:
    events, labels = (read(real_data(f"{name}/{table}.tsv")) for table in ("events", "labels"))
    random.seed(0)
    methods = {"ours": command(GROUPS), "Leiden": leiden, "k-means": kmeans}
    scores = {who: judge(method, events, labels, seed=0)[1:] for who, method in methods.items()}
    remark = "true / stable: " + ", ".join(
        f"{who} {true:.3f} / {stable:.3f}" for who, (true, stable) in scores.items()
    )
    # Of the others' groups some fail the check, which this score counts as a loss.
    if name in ("yes", "movielens"):
        for column in zip(*scores.values(), strict=True):
            require(column[0] == max(column), remark)
    return remark


def has_few_groups(ours: Path, _peer: Path | None = None) -> str:
    count = read(ours)["category"].nunique()
    require(5 <= count <= 40, f"{count} groups")
    return f"{count} groups"


def run(bench: Bench) -> None:
    for name in DATA:
        bench.verify(f"kin-cluster: groups of {name}", partial(as_good_as_the_peers, name))
    for name in "yes", "movielens":
        with bench.attempt(f"kin-cluster: {name}"):
            events = real_data(f"{name}/events.tsv")
            # Without its own timing on stderr, the peer is timed with its imports.
            for silence in " 2>/dev/null", "":
                bench.compare(
                    f"kin-cluster: {name}, from events",
                    ours=f"kin-cluster --events {quote(events)}",
                    peer=python("peer_similar.py", "groups", events) + silence,
                    peer_name="scikit-learn and igraph",
                    check=has_few_groups,
                    floor=Target(ratio=1.2),
                    aim=Target(ratio=2),
                )
    if not bench.wants("kin-cluster: mpd, from pairs"):
        return
    events = workload("mpd") / "events.tsv"
    pairs = cached_output("mpd-partners.tsv", f"kin-cooccur --partners auto {quote(events)}")
    bench.time(
        "kin-cluster: mpd, from pairs",
        ours=f"kin-cluster {quote(pairs)}",
        check=has_few_groups,
        aim=Target(seconds=10),
    )
