"""peer_abc.py BOOK: the notes of each tune, as music21 reads them."""

import sys
from pathlib import Path

from music21 import converter, exceptions21, harmony

from bench_abc import split_tunes
from harness import inner_time


def main() -> None:
    print("piece\tonset\tduration\tpitch")
    with inner_time():
        for tune in split_tunes(Path(sys.argv[1])):
            number = tune.split("\n", 1)[0].removeprefix("X:")
            try:
                score = converter.parseData(tune, format="abc")
            except exceptions21.Music21Exception as error:
                print(f"tune {number}: {error}", file=sys.stderr)
                continue
            for note in score.flatten().notes:
                if not isinstance(note, harmony.Harmony) and not note.duration.isGrace:
                    for pitch in note.pitches:
                        print(number, note.offset, note.quarterLength, pitch.midi, sep="\t")


if __name__ == "__main__":
    main()
