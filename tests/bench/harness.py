"""Times a Kindred pipeline in turn with its peer, and checks that both give the same answer.

A benchmark is a module bench_NAME.py with a function `run(bench: Bench) -> None`:

    def run(bench: Bench) -> None:
        folder = workload("strands")
        bench.compare(
            "strands to centrality",
            ours=f"kin-cooccur {quote(folder / 'events.tsv')} | ...",
            peer=python("peer.py", "polars", folder / "events.tsv", folder / "labels.tsv"),
            peer_name="Polars",
            check=lambda ours, peer: same_matrix(ours, peer, tolerance=0.01),
            floor=Target(ratio=4, memory_share=1 / 3),
            aim=Target(ratio=12),
            scanned=folder / "events.tsv",
        )

The floor is held: a row below it fails the run. So set it where only a regression ends up, on any
machine, which is about half of the ratio measured. The aim is only printed, and is the place for
seconds, which depend on the machine. `wc -l` is timed on the scanned file, for scale.

Commands run in bash with pipefail, with bin/ on PATH, in the folder `bench.scratch`.
Their standard output goes to a file, whose path is what the check is given.
"""

import os
import re
import shlex
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BIN = Path(os.environ.get("KINDRED_OUT", ROOT)).resolve() / "bin"
CACHE = Path(os.environ.get("KINDRED_BENCH_CACHE") or ROOT / "build" / "bench").resolve()

INNER_TIME = "inner seconds: "
# A command is not repeated once its runs have taken this long in all.
ENOUGH_SECONDS = 20
# One that is quicker than this is run more often, because its times scatter more.
BRIEF_SECONDS = 0.5


class SkippedError(Exception):
    """The benchmark cannot run here; the message says why."""


class WrongAnswerError(Exception):
    """A command failed, or its output did not pass the check."""


def require(condition: object, complaint: str) -> None:
    """For checks: fails the row unless the condition holds."""
    if not condition:
        raise WrongAnswerError(complaint)


def quote(word: object) -> str:
    return shlex.quote(str(word))


def python(script: str, *arguments: object) -> str:
    """The command that runs a script of this folder with the current interpreter."""
    return " ".join(quote(word) for word in (sys.executable, HERE / script, *arguments))


@contextmanager
def inner_time() -> Iterator[None]:
    """For a peer script: only this block is timed, not its imports or its warm-up.

    Any other peer can do the same by printing `inner seconds: 1.23` on stderr.
    """
    start = time.perf_counter()
    yield
    print(f"{INNER_TIME}{time.perf_counter() - start}", file=sys.stderr)


def real_data(name: str) -> Path:
    """A file or folder under $KINDRED_DATA. Skips the benchmark if it is not there."""
    if not os.environ.get("KINDRED_DATA"):
        raise SkippedError("KINDRED_DATA is not set")
    path = Path(os.environ["KINDRED_DATA"]).resolve() / name
    if not path.exists():
        raise SkippedError(f"KINDRED_DATA has no {name}")
    return path


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """A file or folder in the cache, which `make` writes at the path it is given if need be."""
    path = CACHE / name
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        partial = CACHE / f"partial-{os.getpid()}-{name}"
        make(partial)
        partial.rename(path)
    return path


def cached_output(name: str, command: str) -> Path:
    """A file in the cache that holds what the command prints."""
    return cached(name, lambda path: execute(command, path, CACHE))


def workload(shape: str, scale: float = 1, seed: int = 1) -> Path:
    """The folder with events.tsv and labels.tsv of one of the shapes in workloads.py."""

    def make(path: Path) -> None:
        command = python("workloads.py", shape, path, "--scale", scale, "--seed", seed)
        execute(command, Path(os.devnull), CACHE)

    return cached(f"{shape}-{scale:g}-{seed}", make)


def family(pid: int) -> list[int]:
    """A process and all its descendants."""
    found = [pid]
    for member in found:
        with suppress(OSError):
            for task in Path(f"/proc/{member}/task").iterdir():
                found += map(int, (task / "children").read_text().split())
    return found


class MemoryWatch(threading.Thread):
    """Adds up the peak resident memory of the processes of a command that are alive together.

    It samples the high-water marks that Linux keeps in /proc, so it can miss only what a process
    gains in its last milliseconds.
    """

    def __init__(self, pid: int) -> None:
        super().__init__()
        self.pid = pid
        self.peak = 0
        self.finished = threading.Event()

    @staticmethod
    def high_water(pid: int) -> int:
        with suppress(OSError, IndexError):
            return 1024 * int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])
        return 0

    def run(self) -> None:
        pause = 0.002
        while not self.finished.wait(pause):
            self.peak = max(self.peak, sum(map(self.high_water, family(self.pid))))
            pause = min(pause * 1.2, 0.02)


class Measure(NamedTuple):
    seconds: float
    memory: int
    is_inner: bool = False


def execute(command: str, output: Path, folder: Path, watched: bool = False) -> Measure:
    """Runs a command once. Watching its memory takes some of the cores' time from it."""
    environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    with output.open("wb") as out:
        start = time.perf_counter()
        process = subprocess.Popen(
            ["bash", "-e", "-o", "pipefail", "-c", command],
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=environment,
        )
        watch = MemoryWatch(process.pid)
        if not watched:
            watch.finished.set()
        watch.start()
        try:
            messages = process.communicate()[1].decode(errors="replace")
            seconds = time.perf_counter() - start
        finally:
            watch.finished.set()
            watch.join()
    require(process.returncode == 0, f"exit {process.returncode} from {command}\n{messages}")
    inner = [line for line in messages.splitlines() if line.startswith(INNER_TIME)]
    if inner:
        seconds = sum(float(line.removeprefix(INNER_TIME)) for line in inner)
    return Measure(seconds, watch.peak, bool(inner))


@dataclass(frozen=True)
class Target:
    """What a row has as its floor, or as its aim."""

    ratio: float | None = None
    memory_share: float | None = None
    seconds: float | None = None
    megabytes: float | None = None

    def judge(self, ours: Measure, peer: Measure | None) -> list[tuple[str, bool]]:
        """Each requirement in words, and whether it is met."""
        parts = []
        if peer and self.ratio:
            parts.append((f"{self.ratio:g}x", peer.seconds >= self.ratio * ours.seconds))
        if peer and self.memory_share:
            within = ours.memory <= self.memory_share * peer.memory
            parts.append((f"{self.memory_share:.0%} of the memory", within))
        if self.seconds:
            parts.append((f"{self.seconds:g} s", ours.seconds <= self.seconds))
        if self.megabytes:
            parts.append((f"{self.megabytes:g} MB", ours.memory <= self.megabytes * 1e6))
        return parts


TWICE_AS_FAST = Target(ratio=2)
NO_TARGET = Target()

COLUMNS = {
    "work": -44,
    "ours": 9,
    "peer": 9,
    "ratio": 7,
    "our memory": 10,
    "peer's": 8,
    "wc -l": 8,
    "floor and aim": -28,
    "notes": -1,
}


def print_row(*cells: str) -> None:
    widths = COLUMNS.values()
    padded = (c.ljust(-w) if w < 0 else c.rjust(w) for c, w in zip(cells, widths, strict=True))
    print("| " + " | ".join(padded) + " |", flush=True)


def show_seconds(measure: Measure | None) -> str:
    if measure is None:
        return ""
    return f"{measure.seconds:.{3 if measure.seconds < 1 else 2 if measure.seconds < 10 else 1}f} s"


def show_memory(measure: Measure | None) -> str:
    return f"{measure.memory / 1e6:.0f} MB" if measure and measure.memory else ""


@dataclass
class Bench:
    """Prints a row for each piece of work, and keeps the names of those that went wrong."""

    scratch: Path
    runs: int = 3
    rows: str = ""  # a pattern for the names of the rows to run
    missed: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)

    def wants(self, work: str) -> bool:
        return bool(re.search(self.rows, work))

    def compare(
        self,
        work: str,
        *,
        ours: str,
        peer: str,
        peer_name: str,
        check: Callable[[Path, Path], str | None],
        floor: Target = TWICE_AS_FAST,
        aim: Target = NO_TARGET,
        scanned: Path | None = None,
    ) -> Measure | None:
        """A row with a peer. The check calls require(), and may return a remark for the row."""
        if not self.wants(work):
            return None
        with self.attempt(work):
            mine, theirs = self.in_turn(ours=ours, peer=peer)
            remark = check(self.scratch / "ours.out", self.scratch / "peer.out")
            name = peer_name + (", without start-up" if theirs.is_inner else "")
            notes = f"{name}; {remark}" if remark else name
            self.report(work, mine, theirs, floor, aim, scanned, notes)
            return mine
        return None

    def time(
        self,
        work: str,
        *,
        ours: str,
        check: Callable[[Path], str | None] | None = None,
        floor: Target = NO_TARGET,
        aim: Target = NO_TARGET,
        scanned: Path | None = None,
    ) -> Measure | None:
        """A row without a peer. Like compare(), it returns our measure if the row was run."""
        if not self.wants(work):
            return None
        with self.attempt(work):
            (mine,) = self.in_turn(ours=ours)
            remark = check(self.scratch / "ours.out") if check else None
            self.report(work, mine, None, floor, aim, scanned, remark or "")
            return mine
        return None

    def verify(self, work: str, check: Callable[[], str | None]) -> None:
        """A row that is not timed, such as a comparison of accuracy with a reference."""
        if not self.wants(work):
            return
        with self.attempt(work):
            remark = check()
            print_row(work, *[""] * 6, "passed", remark or "")

    def output(self, command: str, name: str = "output") -> Path:
        """Runs a command untimed, and returns the file in `scratch` that holds what it printed."""
        execute(command, self.scratch / name, self.scratch)
        return self.scratch / name

    @contextmanager
    def attempt(self, work: str) -> Iterator[None]:
        """Turns a skip or a wrong answer inside the block into a row, so that the rest goes on."""
        try:
            yield
        except SkippedError as reason:
            print_row(work, *[""] * 6, "skipped", str(reason))
        except WrongAnswerError as complaint:
            self.failed.append(work)
            print_row(work, *[""] * 6, "FAILED", str(complaint))

    def wants_another(self, runs: list[Measure], spent: float) -> bool:
        wanted = self.runs * (3 if runs and spent / len(runs) < BRIEF_SECONDS else 1)
        return len(runs) < wanted and spent < ENOUGH_SECONDS

    def in_turn(self, **commands: str) -> list[Measure]:
        """The median time of each command in alternating runs, and its memory in the first."""
        runs: dict[str, list[Measure]] = {name: [] for name in commands}
        spent = dict.fromkeys(commands, 0.0)
        while due := [name for name in commands if self.wants_another(runs[name], spent[name])]:
            for name in due:
                start = time.perf_counter()
                output, is_first = self.scratch / f"{name}.out", not runs[name]
                runs[name].append(execute(commands[name], output, self.scratch, watched=is_first))
                spent[name] += time.perf_counter() - start
        return [
            Measure(
                statistics.median(run.seconds for run in measures),
                max(run.memory for run in measures),
                measures[0].is_inner,
            )
            for measures in runs.values()
        ]

    def report(
        self,
        work: str,
        ours: Measure,
        peer: Measure | None,
        floor: Target,
        aim: Target,
        scanned: Path | None,
        notes: str,
    ) -> None:
        floors, aims = floor.judge(ours, peer), aim.judge(ours, peer)
        verdicts = [f"floor {words} {'held' if is_met else 'BROKEN'}" for words, is_met in floors]
        verdicts += [f"aim {words} {'met' if is_met else 'not met'}" for words, is_met in aims]
        if not all(is_met for _, is_met in floors):
            self.missed.append(work)
        print_row(
            work,
            show_seconds(ours),
            show_seconds(peer),
            f"{peer.seconds / ours.seconds:.1f}x" if peer else "",
            show_memory(ours),
            show_memory(peer),
            show_seconds(self.in_turn(scan=f"wc -l {quote(scanned)}")[0] if scanned else None),
            ", ".join(verdicts),
            notes,
        )
