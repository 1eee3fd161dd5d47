"""The filters, figures and pipelines that have no peer, each on a small and a large input."""

from bench_main import RATED
from harness import Bench, cached_output, quote, workload

QUESTIONS = [
    "kin-centrality {affinity}",
    "kin-correlate {affinity}",
    "kin-top {affinity}",
    "kin-bridges -l {labels} {affinity}",
    "kin-select --rows '^K' {affinity}",
    "kin-join -l {labels} {affinity}",
    "kin-mean -l {labels} {affinity}",
    "kin-interval {affinity} {affinity}",
    "kin-plot map -l {labels} {map} -o figure.svg",
    "kin-plot scatter -l {labels} --pair 'Genre 01' 'Genre 02' {affinity} -o figure.svg",
    "kin-plot bars -l {labels} --item {item} {affinity} -o figure.png",
    "kin-plot sizes -l {labels} {affinity} -o figure.pdf",
]


def on_affinities(bench: Bench, shape: str, size: str) -> None:
    events, labels = (quote(workload(shape) / name) for name in ("events.tsv", "labels.tsv"))
    command = f"kin-cooccur {events} | kin-affinity -l {labels}"
    affinity = cached_output(f"affinity-{shape}-1.tsv", command)
    points = cached_output(f"map-{shape}-1.tsv", f"kin-mds {quote(affinity)}")
    with affinity.open(encoding="utf-8") as file:
        file.readline()
        item = quote(file.readline().split("\t")[0])
    for question in QUESTIONS:
        name = " ".join(question.split()[: 2 if question.startswith("kin-plot") else 1])
        ours = question.format(
            affinity=quote(affinity), labels=labels, map=quote(points), item=item
        )
        bench.time(f"{name}, {size}", ours=ours)


def on_pairs(bench: Bench) -> None:
    folder = workload("ratings", scale=0.1)
    count = f"kin-cooccur {' '.join(RATED)} {quote(folder / 'events.tsv')}"
    pairs = quote(cached_output("pairs-ratings-0.1.tsv", count))
    bench.time("kin-weigh, ratings / 10", ours=f"kin-weigh {pairs}")
    explain = f"kin-explain -l {quote(folder / 'labels.tsv')} 1 'Genre 01' {pairs}"
    bench.time("kin-explain, ratings / 10", ours=explain)


def run(bench: Bench) -> None:
    on_affinities(bench, "strands", "4,000 x 26")
    on_affinities(bench, "mpd", "296,000 x 26")
    on_pairs(bench)
