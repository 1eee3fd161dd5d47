"""Run the benchmarks in this folder and print one row for each piece of work.

The exit status is 1 if an answer is wrong or a floor is broken.
An aim that is not met is only printed.
"""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path

from harness import CACHE, COLUMNS, HERE, Bench, SkippedError, print_row


def run_module(name: str, bench: Bench) -> None:
    with bench.attempt(name):
        try:
            importlib.import_module(f"bench_{name}").run(bench)
        except ModuleNotFoundError as error:
            raise SkippedError(f"needs {error.name}; see tests/bench/environment.yml") from error


def main() -> int:
    known = sorted(path.stem.removeprefix("bench_") for path in HERE.glob("bench_*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(known)}; all by default")
    parser.add_argument("--runs", type=int, default=3, help="runs of each command (default 3)")
    parser.add_argument("--rows", default="", help="run only the rows whose names match this")
    args = parser.parse_args()
    if unknown := set(args.names) - set(known):
        parser.error(f"there is no benchmark {min(unknown)}; choose from {', '.join(known)}")
    if args.runs < 1:
        parser.error("--runs must be at least 1")

    print_row(*COLUMNS)
    print_row(*("-" * max(abs(width), 3) for width in COLUMNS.values()))
    CACHE.mkdir(parents=True, exist_ok=True)
    missed, failed = [], []
    for name in args.names or known:
        with tempfile.TemporaryDirectory(prefix="scratch-", dir=CACHE) as scratch:
            bench = Bench(Path(scratch), args.runs, args.rows)
            run_module(name, bench)
        missed += bench.missed
        failed += bench.failed
    print(f"\n{len(failed)} failed, {len(missed)} broke a floor")
    return 1 if failed or missed else 0


if __name__ == "__main__":
    sys.exit(main())
