"""kin-audio's features with librosa, one process a core: peer_audio.py FILE..."""

import multiprocessing
import sys
from pathlib import Path

import librosa
import numpy as np
from threadpoolctl import threadpool_limits

from harness import inner_time
from matrices import Floats, Matrix, write_matrix

RATE, HOP, LAGS, BEAT_BINS = 22050, 512, 384, 36
REGISTERS = ("low", "mid", "high")
RATIOS = ["4:1", "8:3", "3:1", "2:1", "4:3", "3:2", "1:1", "2:3", "3:4", "1:2", "1:3", "3:8", "1:4"]
UPPER = np.triu_indices(20)


def column_names() -> list[str]:
    names = []
    for family in ("mfcc", "delta"):
        names += [f"{family}_mean_{k}" for k in range(20)]
        names += [f"{family}_cov_{i}_{k}" for i, k in zip(*UPPER, strict=True)]
    names += [f"mellin_{scale}" for scale in range(230)]
    names += [f"beat_{register}_{i}" for register in REGISTERS for i in range(BEAT_BINS)]
    return names + [f"ratio_{register}_{ratio}" for register in REGISTERS for ratio in RATIOS]


def timbre(decibels: Floats) -> list[Floats]:
    mfcc = librosa.feature.mfcc(S=decibels, n_mfcc=20)
    both = (mfcc, librosa.feature.delta(mfcc))
    return [part for rows in both for part in (rows.mean(axis=1), np.cov(rows)[UPPER])]


def mean_tempogram(onsets: Floats) -> Floats:
    padded = np.pad(onsets, (LAGS // 2, LAGS // 2 - 1))
    tempogram = librosa.feature.tempogram(onset_envelope=padded, win_length=LAGS, center=False)
    return np.asarray(tempogram.mean(axis=1, keepdims=True))


def rhythm(decibels: Floats) -> list[Floats]:
    registers = [np.maximum(part, part.max() - 40) for part in np.split(decibels, [8, 60])]
    bands = np.array([librosa.onset.onset_strength(S=part, center=False) for part in registers])
    onsets = bands.mean(axis=0)
    correlations = mean_tempogram(onsets)
    mellin = np.abs(librosa.fmt(correlations[:, 0], t_min=1, n_fmt=4096, kind="linear"))[:230]

    tempo = librosa.feature.tempo(tg=correlations)
    beats = librosa.beat.beat_track(onset_envelope=onsets, bpm=tempo, trim=False)[1]
    places = beats[:-1, None] + np.diff(beats)[:, None] * np.arange(BEAT_BINS) / BEAT_BINS
    profiles = [np.interp(places, np.arange(len(band)), band).mean(axis=0) for band in bands]
    tempo = np.array([60 * RATE / HOP / np.polyfit(np.arange(len(beats)), beats, 1)[0]])
    ratios = [librosa.feature.tempogram_ratio(tg=mean_tempogram(b), bpm=tempo)[:, 0] for b in bands]
    return [mellin, *(profile / profile.max() for profile in profiles), *ratios]


def features(path: str, seconds: float | None = None) -> Floats:
    samples = librosa.load(path, sr=RATE, duration=seconds)[0]
    decibels = librosa.power_to_db(librosa.feature.melspectrogram(y=samples, sr=RATE))
    return np.concatenate(timbre(decibels) + rhythm(decibels), dtype=np.float64)


def main() -> None:
    paths = sys.argv[1:]
    threadpool_limits(1)
    features(paths[0], seconds=10)  # loads librosa's lazy modules and compiles its loops
    with multiprocessing.get_context("fork").Pool() as pool, inner_time():
        values = np.array(pool.map(features, paths, chunksize=1))
    write_matrix(Matrix([Path(path).stem for path in paths], column_names(), values))


if __name__ == "__main__":
    main()
