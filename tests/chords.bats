#!/usr/bin/env bats
load common

# cells FIELDS: those cells of the table on standard input, with commas, and a space between rows.
cells() {
    tail -n +2 | cut -f "$1" | tr '\t' , | paste -sd ' '
}

# chart FIELDS EXPECTED LINE...
chart() {
    diff <(echo "$2") <(printf '%s\n' "${@:3}" | kin-chords -q | cells "$1")
}

@test "a .lab file keeps its labels, and N is a rest" {
    printf '0 0.1 N\n0.1 0.3 A:min7(*5,11)/b3\n0.3\t1.5\tBb/5\n' >'Mr. Song.lab'
    kin-chords --key Am 'Mr. Song.lab' | tr '\t' , | diff - <(printf '%s\n' \
        piece,onset,duration,pitch,chord,tonic,mode 'Mr. Song,0,0.1,,,A,minor' \
        'Mr. Song,0.1,0.2,,A:min7(*5,11)/b3,A,minor' 'Mr. Song,0.3,1.2,,Bb/5,A,minor')
}

@test "a .lab file as people save it gives the same rows" {
    for text in '0 1.5 C\n1.5 2 G:7\n' '\xef\xbb\xbf0 1.5 C\r\n\r\n1.5 2 G:7\r\n' \
        '0,1.5,C\n1.5,2,G:7\n' '0;1,5;C\n1,5;2;G:7\n' '0\t1,5\tC\n1,5\t2\tG:7' \
        '# a remark\n1.5 2 G7\n0 1.5 C\n' 'start\tend\tchord\n0 1.5 C\n1.5 2 G:7\n'; do
        [[ $(printf '%b' "$text" | kin-chords | cells 2,3,5) == '0,1.5,C 1.5,0.5,G:7' ]]
    done
}

@test "labels outside Harte's grammar are refused" {
    for label in H C: C:major 'C:maj()' 'C:(14)' 'C:min(3' C:maj/0 c:min C:maj/E; do
        printf '0 1 C\n1 2 %s\n' "$label" >song.lab
        refused 1 "song.lab:2: '$label' is not a chord" kin-chords song.lab
    done
}

@test "bad times and empty files are refused" {
    refused 1 'not a span of time' kin-chords <(echo '5 1 C')
    refused 1 ':2: cannot read' kin-chords <(printf '0 1 C\n1 2\n')
    refused 1 --keys kin-chords <(echo '0 1 Key E')
    refused 1 'no chords' kin-chords /dev/null
    refused 1 'no chords' kin-chords <(echo 'only some words')
    refused 2 'not a key' kin-chords --key H /dev/null
}

@test "chord symbols become Harte labels" {
    while read -r symbol label; do
        chart 5 "$label" "$symbol"
    done <<'END'
C C:maj
Am7 A:min7
A-7 A:min7
BbM7 Bb:maj7
B♭Δ Bb:maj7
Cmaj9 C:maj9
F#dim F#:dim
Co7 C:dim7
Bm7b5 B:hdim7
Bø B:hdim7
C+ C:aug
C7#5 C:aug(b7)
Cm(maj7) C:minmaj7
Am6 A:min6
C6/9 C:maj6(9)
Dsus D:sus4
Dsus2 D:sus2
G7sus4 G:sus4(b7)
E7#9 E:7(#9)
C7b5 C:(1,3,b5,b7)
Cadd9 C:maj(9)
Amadd9 A:min(9)
G13 G:13
A5 A:(1,5)
D/F# D:maj/3
Am/G A:min/b7
C/Bb C:maj/b7
A:min/b3 A:min/b3
C/5 C/5
END
}

@test "charts have bars, holds, rests and repeats" {
    chart 2,3,5 '0,4,A:min 4,4,F:maj' 'Am - F'
    chart 2,3,5 '0,3,C:maj 3,1,F:maj 4,8,G:maj 12,4,' '| C . . F | G | % | N.C. |'
    chart 5 'C:maj G:maj G:maj F:maj' '|C|:G:|F|'
    chart 5 'C:maj G:maj G:maj G:maj' C 'G x3'
    chart 5 'G:maj G:maj G:maj' '|: G :| (x3)'
    refused 1 'limit of 32' kin-chords <(echo 'C x999999999999')
}

@test "charts have titles, keys, headings and words" {
    chart 1,5-7 'So,C:maj,F,lydian So,G:maj,G,major So,A:min,G,major' 'Title: So' 'Key: F lydian' \
        '[Intro] C' 'A day in the rain' 'key: G' 'Verse 1: G' 'la [Am]la'
    chart 5 C:maj 'Capo: 2' 'Tuning: E A D G B E' 'Artist: U2' 'Capo 2' C
    refused 1 ":1: 'Hm' is not a chord" kin-chords <(echo 'Am F Hm G')
    printf 'C\nsome words here\n' | kin-chords 2>&1 >/dev/null | grep -F ':2: passed over 1 line'
}

@test "chords may be joined by dashes or commas, and tablature is passed over" {
    chart 5 'A:min F:maj C:maj G:maj' 'Am-F-C-G'
    chart 5 'A:min7 D:7 C:(1,5) G:maj' 'A-7,D7,C:(1,5) -G'
    chart 5 'C:maj G:maj' 'C G' 'e|--0--2h3--|' 'B|1--1-----|' 'Eb |-------|' 'Be-Bop-A-Lula, my love'
}

@test "--keys finds the key file at any depth, and follows its changes" {
    mkdir -p keys/a/b
    printf '0 1 N\n1 5 E\n5 9 A\n9 10 N\n' >song.lab
    printf '0\t1\tSilence\n1\t5.2\tKey\tE\n5.2\t9\tKey\tF#:minor\n9\t10\tSilence\n' >keys/a/b/song.lab
    [[ $(kin-chords --keys keys song.lab | cells 6,7) == 'E,major E,major F#,minor F#,minor' ]]
    [[ $(kin-chords --keys . song.lab | cells 6) == 'E E F# F#' ]]
    cp song.lab other.lab
    kin-chords --keys keys song.lab other.lab 2>&1 >/dev/null | grep -F 'other.lab: found no key'
    refused 1 'no key file' kin-chords --keys keys other.lab
    refused 1 'no such folder' kin-chords --keys nowhere song.lab
}

@test "files of the same name stay apart, with their own keys" {
    mkdir -p {chords,keys}/{one,two} three
    echo '0 1 C' | tee chords/{one,two}/song.lab >three/song.lab
    echo '0 1 Key F' >keys/one/song.lab
    echo '0 1 Key G' >keys/two/song.lab
    [[ $(kin-chords --keys keys chords | cells 1,6) == 'song,F song #2,G' ]]
    [[ $(cd chords && kin-chords --keys ../keys two/song.lab | cells 6) == G ]]
    refused 1 'could hold its keys' kin-chords --keys keys three/song.lab
}

@test "a key that is not given is estimated" {
    key() { echo "$1" | kin-chords | tail -n 1 | cut -f 6,7 | tr '\t' ' '; }
    [[ $(key 'G C D7 G') == 'G major' ]]
    [[ $(key 'Am Dm E7 Am') == 'A minor' ]]
    [[ $(key 'Fm7 Bb7 Ebmaj7') == 'Eb major' ]]
    [[ $(key 'F#m Bm C#7 F#m') == 'F# minor' ]]
}

@test "the estimate agrees with the Beatles' annotated keys for most of the time" {
    needs_data
    cd "$KINDRED_DATA/beatles"
    paste <(kin-chords chordlab) <(kin-chords --keys keylab chordlab) | awk -F '\t' '
        NR > 1 { all += $3; if ($6 == $13 && $7 == $14) same += $3 }
        END { print same / all; exit !(same > 0.75 * all) }'
}
