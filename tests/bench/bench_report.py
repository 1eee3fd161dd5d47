"""The whole report on real data. bench_full.py has it at full size."""

from harness import Bench, Target, quote, real_data


def run(bench: Bench) -> None:
    yes, movielens = real_data("yes"), real_data("movielens")
    events, movies = quote(yes / "events.tsv"), quote(movielens / "movies.csv")
    bench.time(
        "kin-playlists on yes",
        ours=f"kin-playlists -o report {events} {quote(yes / 'labels.tsv')}",
        target=Target(seconds=3),
    )
    bench.time(
        "kin-playlists on yes, tags as labels",
        ours=f"kin-playlists -o report {events} {quote(yes / 'tags.tsv')}",
    )
    bench.time(
        "kin-ratings on movielens, with titles",
        ours=f"kin-ratings -o report {quote(movielens / 'ratings.csv')} {movies} --names {movies}",
    )
