"""kin-report alone, on a small and a large report. tests/browser/measure.py times the script."""

import os
from pathlib import Path

from harness import BIN, Bench, Target, execute, quote, real_data, require, workload


def time_page(bench: Bench, name: str, data: Path, seconds: float) -> None:
    folder = bench.scratch / name
    inputs = f"{quote(data / 'events.tsv')} {quote(data / 'labels.tsv')}"
    execute(f"kin-playlists -q -o {quote(folder)} {inputs}", Path(os.devnull), bench.scratch)

    def is_small(_: Path) -> str:
        megabytes = (folder / "index.html").stat().st_size / 1e6
        require(megabytes < 20, f"the page has {megabytes:.1f} MB")
        return f"{megabytes:.1f} MB"

    bench.time(
        f"the page of {name}",
        ours=f"kin-report --outline {quote(BIN.parent / 'pipelines/labels.page')} {name}",
        check=is_small,
        aim=Target(seconds=seconds),
    )


def run(bench: Bench) -> None:
    time_page(bench, "yes", real_data("yes"), seconds=0.05)
    time_page(bench, "mpd", workload("mpd"), seconds=1)
