"""The main job at the size of the Million Playlist Dataset and of the Netflix Prize.

It takes about ten minutes, and the peer needs 10 GB of memory.
"""

from bench_main import RATED, beside_polars, same_bytes, same_centralities, to_centrality
from harness import Bench, Target, cached_output, python, quote, workload


def run(bench: Bench) -> None:
    mpd, netflix = workload("mpd"), workload("netflix")
    first_answer = bench.scratch / "first-answer"
    beside_polars(bench, "mpd to centrality", mpd, [], Target(6, aim=12, memory_share=1 / 3))

    events = quote(mpd / "events.tsv")
    bench.output(f"kin-cooccur {events} | cksum", first_answer.name)
    bench.time(
        "mpd to pairs, --memory 300M",
        ours=f"kin-cooccur --memory 300M {events} | cksum",
        check=same_bytes(first_answer),
        target=Target(megabytes=300 * 1.048576),
    )
    inputs = mpd / "events.tsv", mpd / "labels.tsv"
    paper_centrality = "kin-centrality report/affinity.tsv"
    bench.compare(
        "the whole report on mpd",
        ours=f"kin-playlists -o report {events} {quote(inputs[1])}",
        peer=python("peer.py", "polars", *inputs),
        peer_name="Polars, for the centralities alone",
        check=lambda _, peer: same_centralities(bench.output(paper_centrality), peer),
        target=Target(1.5, aim=2, memory_share=1 / 3),
    )
    bench.time(
        "the whole report on netflix",
        ours=f"kin-ratings -o report {quote(netflix)}/{{events,labels}}.tsv",
    )

    limits = Target(seconds=15, megabytes=2000)
    beside_polars(bench, "netflix to centrality", netflix, RATED, limits)
    (bench.scratch / "ours.out").rename(first_answer)
    by_film = cached_output(
        "netflix-by-film.tsv",
        f'{{ read -r header; echo "$header"; LC_ALL=C sort -s -n -k 2,2 -S 30%; }}'
        f" < {quote(netflix / 'events.tsv')}",
    )
    bench.time(
        "netflix, film by film",
        ours=to_centrality(by_film, netflix / "labels.tsv", RATED),
        check=same_bytes(first_answer),
        target=limits,
        floor=by_film,
    )
