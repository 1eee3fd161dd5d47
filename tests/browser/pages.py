"""The pages that the tests open. Their data is synthetic."""

import csv
import random
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

MARKUP = '</script><img src=x onerror="alert(1)">&amp;'
# The best-known members of each genre, in that order.
STARS = {
    "Rock": ["Guns N' Roses", "AC/DC", "The Beatles", "=LOVE", "Beatles Revival"],
    "R&B": ["Beyoncé", "Earth, Wind & Fire", "+44", "Ray Charles", "Ray"],
    "Jazz": ["Miles Davis", "Matrix, The (1999)", "007", MARKUP, "Miles Davies"],
}
MEMBERS = 60


def write(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows(rows)


def read(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file, delimiter="\t" if path.suffix == ".tsv" else ","))


def mailed(folder: Path) -> Path:
    """The folder's page, far from its files."""
    alone = folder.with_name(folder.name + "-mailed")
    alone.mkdir()
    return Path(shutil.copy(folder / "index.html", alone))


def playlists(folder: Path) -> Path:
    """A whole report on three genres, some artists of two, and a label that is given at random."""
    chance = random.Random(1)
    artists = {
        genre: stars + [f"{genre} act {n}" for n in range(len(stars), MEMBERS)]
        for genre, stars in STARS.items()
    }
    labels = [
        (name, "Noise" if n % 20 == 9 else genre)
        for genre, names in artists.items()
        for n, name in enumerate(names)
        if n % 4 != 2
    ]
    both = [f"Crossover act {n}" for n in range(24)]
    labels += [(name, ("Rock", "R&B")[n % 2]) for n, name in enumerate(both)]
    artists["Rock"][8:8] = artists["R&B"][8:8] = both
    events = [
        (number, name)
        for number in range(900)
        for names in [list(artists.values())[number % 3]]
        for name in chance.choices(names, [1 / (n + 4) for n in range(len(names))], k=8)
    ]
    write(folder / "events.tsv", [("playlist", "artist"), *events])
    write(folder / "labels.tsv", [("artist", "genre"), *labels])
    return report(folder, "report", "--bootstrap", "3", "labels.tsv")


def report(folder: Path, name: str, *arguments: str) -> Path:
    """Of the events that playlists() left in the folder."""
    command = ["kin-playlists", "-q", "-o", name, "events.tsv", *arguments]
    subprocess.run(command, cwd=folder, check=True)
    return folder / name


def outlined(folder: Path, outline: str, **tables: Iterable[Sequence[object]]) -> Path:
    folder.mkdir()
    for name, rows in tables.items():
        write(folder / f"{name}.tsv", rows)
    command = ["kin-report", "--outline", "-", str(folder)]
    subprocess.run(command, input=outline.encode(), check=True)
    return mailed(folder)
