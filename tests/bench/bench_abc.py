"""kin-abc beside music21 for speed, and beside abc2midi for the notes."""

import re
import shutil
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, SkippedError, Target, cached, python, quote, real_data, require

TOLERANCE = 0.05
LEAST_AGREEING = 0.97
# music21 would take minutes over all the tunes.
TIMED_EVERY = 12


def split_tunes(path: Path) -> list[str]:
    return re.split(r"(?m)^(?=X:)", path.read_text())[1:]


def all_tunes() -> list[str]:
    """Renumbered and titled by their places, so that every program tells them apart."""
    tunes = [t for path in sorted(real_data("tunes").rglob("*.abc")) for t in split_tunes(path)]
    return [re.sub(r"X:.*", f"X:{n}\nT:{n}", tune, count=1) for n, tune in enumerate(tunes, 1)]


def our_pitches(notes: Path) -> dict[int, list[int]]:
    pitches = defaultdict(list)
    for line in notes.read_text().splitlines()[1:]:
        piece, _, _, pitch = line.split("\t")[:4]
        if pitch:
            pitches[int(piece)].append(int(pitch))
    return pitches


def take_quantity(data: Iterator[int]) -> int:
    """A MIDI number of varying length; 0 at the end of the track."""
    value = 0
    for byte in data:
        value = value << 7 | byte & 0x7F
        if byte < 0x80:
            break
    return value


def track_pitches(track: bytes) -> list[int]:
    """abc2midi writes every status byte, so there is no running status to follow."""
    pitches = []
    data = iter(track)
    take_quantity(data)
    for status in data:
        if status == 0xFF:
            next(data)
        size = take_quantity(data) if status >= 0xF0 else 1 if status >> 4 in (0xC, 0xD) else 2
        message = [next(data) for _ in range(size)]
        if status >> 4 == 0x9 and message[1] > 0:
            pitches.append(message[0])
        take_quantity(data)
    return pitches


def without_ornaments(tune: str) -> str:
    """abc2midi plays trills and rolls out as notes, and has no option not to."""
    return re.sub(r'(?m)(^[A-Za-z]:.*|"[^"]*")|!trill!|[T~]', lambda found: found[1] or "", tune)


def abc2midi_pitches(tune: str, folder: Path) -> list[int]:
    """The notes of the first track that has any."""
    source, midi = folder / "tune.abc", folder / "tune.mid"
    source.write_text(tune)
    midi.unlink(missing_ok=True)
    command = ["abc2midi", str(source), "-NGRA", "-NGUI", "-o", str(midi)]
    subprocess.run(command, capture_output=True, check=False)
    tracks = midi.read_bytes().split(b"MTrk")[1:] if midi.exists() else []
    return next(filter(None, (track_pitches(track[4:]) for track in tracks)), [])


def total_variation(ours: list[int], theirs: list[int]) -> float:
    if not ours or not theirs:
        return 1
    a, b = Counter(pitch % 12 for pitch in ours), Counter(pitch % 12 for pitch in theirs)
    return sum(abs(a[c] / len(ours) - b[c] / len(theirs)) for c in range(12)) / 2


def agreement(bench: Bench) -> str:
    if not shutil.which("abc2midi"):
        raise SkippedError("abc2midi is not installed")
    tunes = all_tunes()
    (bench.scratch / "all.abc").write_text("\n".join(tunes))
    ours = our_pitches(bench.output("kin-abc all.abc"))
    close = close_if_plain = same = 0
    for number, tune in enumerate(tunes, 1):
        theirs = abc2midi_pitches(tune, bench.scratch)
        close += total_variation(ours[number], theirs) <= TOLERANCE
        if without_ornaments(tune) != tune:
            theirs = abc2midi_pitches(without_ornaments(tune), bench.scratch)
        close_if_plain += total_variation(ours[number], theirs) <= TOLERANCE
        same += ours[number] == theirs
    remark = (
        f"{close} of {len(tunes)} tunes within {TOLERANCE}; with trills and rolls taken out, "
        f"{close_if_plain}, and {same} note for note"
    )
    require(close >= LEAST_AGREEING * len(tunes), remark)
    return remark


def same_ranges(ours: Path, peer: Path) -> str:
    """music21 is not asked to play the repeats, so only what they cannot change is compared."""
    mine, theirs = our_pitches(ours), our_pitches(peer)
    agreeing = sum(abs(max(mine[n]) - max(pitches)) <= 1 for n, pitches in theirs.items())
    remark = f"the same top note in {agreeing} of {len(mine)} tunes"
    require(agreeing >= 0.9 * len(mine), remark)
    return remark


def run(bench: Bench) -> None:
    with bench.attempt("ABC to notes"):
        tunes = all_tunes()
        some = cached("some-tunes.abc", lambda p: p.write_text("\n".join(tunes[::TIMED_EVERY])))
        bench.compare(
            f"ABC to notes, {len(tunes[::TIMED_EVERY])} tunes",
            ours=f"kin-abc {quote(some)}",
            peer=python("peer_abc.py", some),
            peer_name="music21",
            check=same_ranges,
            floor=Target(ratio=20),
        )
        bench.time(
            f"ABC to pitch shares, {len(tunes)} tunes",
            ours=f"kin-abc {quote(real_data('tunes'))} | kin-bag",
        )
    bench.verify("ABC pitch shares against abc2midi", lambda: agreement(bench))
