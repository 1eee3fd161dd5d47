"""kin-audio against librosa, on the music of three Debian packages, in three formats."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import soundfile

from harness import Bench, SkippedError, Target, cached, python, quote, require
from matrices import read_matrix, read_table, write_table

MUSIC = {
    "wesnoth-1.16-music": ("/usr/share/games/wesnoth/1.16/data/core/music", "*.ogg"),
    "singularity-music": ("/usr/share/games/singularity/music", "**/*.ogg"),
    "fretsonfire-songs-muldjord": (
        "/usr/share/games/fretsonfire/data/songs/muldjord",
        "*/song.ogg",
    ),
}
# The largest difference allowed, as a share of the family's largest value in that recording.
# Beat trackers may choose differently among beats that are nearly as good.
TOLERANCES = {"mfcc": 1e-4, "delta": 1e-4, "mellin": 1e-3, "beat": 0.05, "ratio": 0.05}


def tracks(package: str) -> list[Path]:
    folder, pattern = MUSIC[package]
    found = sorted(Path(folder).glob(pattern))
    if not found:
        raise SkippedError(f"Debian's {package} is not installed")
    return found


def converted(paths: Sequence[Path], extension: str) -> list[Path]:
    def make(folder: Path) -> None:
        folder.mkdir()
        for path in paths:
            soundfile.write(folder / f"{path.stem}.{extension}", *soundfile.read(path))

    return sorted(cached(f"music-{len(paths)}-{extension}", make).iterdir())


def agree(ours: Path, peer: Path) -> str:
    a, b = read_matrix(ours), read_matrix(peer)
    require(a.rows == b.rows and a.columns == b.columns, "the rows or columns differ")
    gaps = []
    for family, tolerance in TOLERANCES.items():
        columns = [name.startswith(family) for name in a.columns]
        mine, theirs = a.values[:, columns], b.values[:, columns]
        gap = np.max(np.abs(mine - theirs) / np.abs(theirs).max(axis=1, keepdims=True))
        require(gap <= tolerance, f"{family} differs by {gap:.2g}")
        gaps.append(f"{family} {gap:.1g}")
    return "differences: " + ", ".join(gaps)


def compare(bench: Bench, paths: Sequence[Path], aim: Target) -> None:
    minutes = sum(soundfile.info(path).duration for path in paths) / 60
    bench.compare(
        f"audio features, {minutes:.0f} minutes of {paths[0].suffix}",
        ours="kin-audio " + " ".join(map(quote, paths)),
        peer=python("peer_audio.py", *paths),
        peer_name="librosa, a process a core",
        check=agree,
        aim=aim,
    )


def trial(bench: Bench) -> str:
    """Which package a 30-second clip is from, with the clips of a track kept in one fold."""
    package_of = {str(path): package for package in MUSIC for path in tracks(package)}
    paths = " ".join(map(quote, package_of))
    bench.output(f"kin-audio --paths --clip 30 --stats clips.tsv {paths}", "features.tsv")
    clips = read_table(bench.scratch / "clips.tsv")
    write_table(clips.select("item", group="recording"), bench.scratch / "groups.tsv")
    labels = clips.select("item", category=clips["recording"].replace(package_of))
    write_table(labels, bench.scratch / "labels.tsv")

    results = []
    for name, columns in {"timbre": "mfcc|delta", "rhythm": "mellin|beat|ratio"}.items():
        command = (
            f"kin-select --cols '^({columns})' features.tsv"
            " | kin-fit -l labels.tsv --groups groups.tsv --folds 4 --inner-folds 3 --balance"
            " | kin-score -l labels.tsv"
        )
        scores = read_matrix(bench.output(command))
        auc, right, items = scores.arranged(["(all)"], ["auc", "balanced_accuracy", "items"])[0]
        require(auc > 0.75, f"{name} reaches an AUC of only {auc:.3f}")
        results.append(f"{name}: AUC {auc:.3f}, balanced accuracy {right:.3f}")
    return f"{items:.0f} clips of {len(package_of)} tracks; " + "; ".join(results)


def run(bench: Bench) -> None:
    paths = tracks("wesnoth-1.16-music")[::10] + tracks("singularity-music")[::6]
    compare(bench, converted(paths, "wav"), Target(ratio=3))
    compare(bench, converted(paths, "flac"), Target(ratio=3))
    # Both sides decode with libvorbis, which alone takes about a third of librosa's time.
    compare(bench, paths, Target(ratio=3))
    bench.verify("audio features tell three packages apart", lambda: trial(bench))
