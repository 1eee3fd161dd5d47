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

@test "short lyrics are words, in a chart and among ChordPro's brackets" {
    chart 5 'C:maj G:maj' C Oh 'Am I' 'I do' 'Go on' G
    chart 5 'C:maj G:maj D:maj F:maj' A Am 'A E I O U' 'Key: to it' 'Time: [C]flies' 'G D' '[F]' B
}

@test "ChordPro's titles and keys are read in each of their spellings" {
    for head in '{t:So}|{key:Em}' '{Title So}|{ key Em }' '{meta: title So}|{meta key Em}' \
        '{title: So}|{st: Other}|{key}|{key: Em}|{key-alto: C}|{capo: 2}|{c: [F] twice}|{x_key: D}'; do
        IFS='|' read -ra lines <<<"$head"
        chart 1,5-7 'So,G:maj,E,minor' "${lines[@]}" '[G]la'
    done
    chart 5,6 'C:maj,C D:maj,D' '{key: C}' '[C]la' '{key: D}' '[D]la'
}

@test "{chorus} plays the last chorus again, as transposed by then" {
    chart 5 'C:maj F:maj G:maj A:min F:maj G:maj E:min E:min' '{chorus}' '[C]la' '{soc}' '[F]la [G]la' '{eoc}' \
        '[Am]la' '{chorus: Again}' '{start_of_chorus: New}' '[Em]la' '{chorus}' '{end_of_chorus}' '{chorus}'
    chart 5,6 'F:maj,C G:maj,D F:maj,C' '{key: C}' '{soc}' '[F]la' '{eoc}' '{transpose: 2}' '{chorus}' \
        '{transpose}' '{chorus}'
    { echo '{soc}' && printf '[C]%.0s' {1..3000} && printf '\n{eoc}' && printf '\n{chorus}%.0s' {1..3000}; } >long.cho
    refused 1 'played too often' kin-chords long.cho
}

@test "{new_song} starts a piece with its own title, key and chorus" {
    chart 1,2,5,6 'One,0,C:maj,F Two,0,D:maj,D stdin,0,E:maj,A' '{ns}' '{t: One}' '{key: F}' '{soc}' '[C]la' '{eoc}' \
        '{new_song}' '{t: Two}' '{chorus}' '[D]la' '{ns}' '{key: A}' '[E]la' '{ns}'
}

@test "ChordPro's tabs, scores and annotations hold no chords" {
    chart 5 'C:maj G:maj' '[Intro]' '[C]la [*A tempo] [|]' '{sot}' 'A D [E]' '{eot}' '{start_of_abc}' '[CEG] [A]' \
        '{end_of_abc}' '{start_of_verse-alto}' '[D]la' '{key: H}' '{end_of_verse}' '{define: A frets 1}' '[G]'
}

@test "ChordPro's grids have margins, repeated bars, endings and strums" {
    chart 2,3,5 '0,2,C:maj 2,2,G:maj 4,2,C:maj 6,2,G:maj 8,4,F:maj 12,2,C:maj 14,2,G:maj 16,4,F:maj' \
        '{start_of_grid 1+4x2+4}' 'A || C G | % . | F . | %% . | . . |. D twice' '|s dn up |' '{eog}'
    chart 5 'C:maj A:min G:maj C:maj A:min F:maj' '{sog}' '|: C~Am |1 G :|2 F |.' '{eog}'
}

@test "an unknown chord is named, and takes its time as a rest" {
    printf '[Verse 1]\n[C]la\n[Hm7]la [G]la [Cmja]\n' | kin-chords 2>said | cells 2,5 | grep -x '0,C:maj 4, 8,G:maj'
    grep -F "stdin:3: passed over 2 unknown chords, from 'Hm7' on" said
}

@test "a bad file in a folder is named and left out" {
    mkdir songs keys
    echo '0 1 C' | tee songs/{a,f,z}.lab
    printf '0 1 C\n1 2 H\n' >songs/b.lab
    printf '0 1 C\n\xe9\n' >songs/c.lab
    touch songs/d.lab
    printf '{key: H}\n[C]\n{ns}\n{t: e}\n[C]\n' >songs/e.cho
    echo '0 1 Key C' >keys/a.lab
    echo '0 1 Key H' >keys/f.lab
    [[ $(kin-chords --keys keys songs 2>said | cells 1) == 'a e z' ]]
    grep -F '(left out)' said | cut -d ' ' -f 2 | is_rows songs/{b.lab:2,c.lab:2,d.lab,e.cho:1,f.lab}:
    grep -F 'read 3 pieces, left out 5' said
    refused 1 'no chords' kin-chords -q songs/[bd].lab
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

@test "transpositions add up, and each {transpose} without a value undoes one" {
    chart 5 'C:maj D:maj E:maj D:dim C:maj C:maj' '{key: C}' '[C]a' '{transpose: 2}' '[C]b' '{transpose: 2}' '[C]c' \
        '{transpose}' '[C0]d' '{transpose}' '[C]e' '{transpose}' '[C]f'
    chart 5 'B:maj G:maj F:maj' '{transpose: +5}' '{transpose: 2}' '{transpose: -8}' '[C]a' '{transpose}' '[C]b' \
        '{transpose}' '[C]c'
}

@test "0 is diminished, h half-diminished, and roots may be Dutch" {
    chart 5,6 'C:dim7,Bb C:hdim7,Bb C:hdim7,Bb Bb:min,Bb Eb:maj,Bb Ab:7,Bb D:maj/3,Bb A:sus4,Bb Eb:sus4,Bb' \
        '{key: Bes}' '[C07][Ch7][Ch][Besm][Es][As7][D/Fis][Asus][Essus4]'
    chart 5 'C:maj G:maj' 'C G' 'Ah Ah Ah' 'As I go'
}

@test "a final backslash continues a line of ChordPro, and later lines keep their numbers" {
    for end in '\n' '\r\n' '\r'; do
        printf '%b' "{title: Two \\\\$end   words}${end}[A\\\\$end m]la$end${end}[Hm]la\\\\" | kin-chords 2>said |
            cells 1,5 | grep -x 'Two words,A:min Two words,'
        grep -F 'stdin:6: passed over 1 unknown' said
    done
}
