"""The main job at the size of the Million Playlist Dataset and of the Netflix Prize.

It takes about ten minutes, and the peer needs 10 GB of memory.
"""

from bench_main import HEADLINE_AIM, RATED, beside_polars, same_bytes, to_centrality
from harness import Bench, Target, cached_output, quote, workload


def within_a_budget(bench: Bench, work: str, options: str) -> None:
    count = f"kin-cooccur {options} {quote(workload('mpd') / 'events.tsv')}"
    bench.time(
        work,
        ours=f"{count} --memory 300M | cksum",
        check=same_bytes(bench.output(f"{count} | cksum", "unlimited")),
        floor=Target(megabytes=300 * 1.048576),
    )


def film_by_film(bench: Bench, work: str, floor: Target, aim: Target) -> None:
    events, labels = workload("netflix") / "events.tsv", workload("netflix") / "labels.tsv"
    by_film = cached_output(
        "netflix-by-film.tsv",
        f'{{ read -r header; echo "$header"; LC_ALL=C sort -s -n -k 2,2 -S 30%; }}'
        f" < {quote(events)}",
    )
    bench.time(
        work,
        ours=to_centrality(by_film, labels, RATED),
        check=same_bytes(bench.output(to_centrality(events, labels, RATED), "by-user")),
        floor=floor,
        aim=aim,
        scanned=by_film,
    )


def run(bench: Bench) -> None:
    if bench.wants(work := "mpd to centrality"):
        floor = Target(ratio=3, memory_share=1 / 3)
        beside_polars(bench, work, workload("mpd"), [], floor, HEADLINE_AIM)
    for result, options in ("pairs", ""), ("partners", "--partners auto"):
        if bench.wants(work := f"mpd to {result}, --memory 300M"):
            within_a_budget(bench, work, options)

    floor, aim = Target(ratio=2, megabytes=2000), Target(seconds=15)
    if bench.wants(work := "netflix to centrality"):
        beside_polars(bench, work, workload("netflix"), RATED, floor, aim)
    if bench.wants(work := "netflix, film by film"):
        film_by_film(bench, work, floor, aim)
