#!/usr/bin/env bats
load common

# The cells of the first row that are not 0, as NAME=VALUE.
found() {
    awk -F '\t' 'NR == 1 { split($0, name) }
        NR == 2 { for (i = 2; i <= NF; i++) if ($i != 0) print name[i] "=" $i }' | paste -sd ,
}

# melody KEY NOTES OPTION...
melody() {
    printf 'L:1/4\nK:%s\n%s\n' "$1" "$2" | kin-abc -q | kin-bag "${@:3}" | found
}

# chords KEY CHART OPTION...
chords() {
    echo "$2" | kin-chords --key "$1" | kin-bag "${@:3}" | found
}

@test "pitches are shares above the tonic, with the mode kept" {
    printf 'K:C\nC\n' | kin-abc | kin-bag | sed -n 1p | is_rows 'piece 1 b2 2 b3 3 4 #4 5 b6 6 b7 7'
    [[ $(melody Ador 'A a c f5') == 1=0.5,b3=0.25,6=0.25 ]]
    [[ $(melody C 'C[K:G]G') == 1=1 ]]
}

@test "counts, roots, presence and durations" {
    [[ $(melody C 'CCCG' --counts) == 1=3,5=1 ]]
    [[ $(melody C 'CCCG' --sqrt) == 1=0.8660254037844386,5=0.5 ]]
    [[ $(melody C 'CCCG' --presence) == 1=1,5=1 ]]
    [[ $(chords C 'C C G C' --features chords --shares) == I=0.75,V=0.25 ]]
    [[ $(melody C 'C G3 z4' --durations) == 1=0.25,5=0.75 ]]
    [[ $(chords C '| C . . G |' --features fifths --durations) == fifths=0=3,fifths=1=1 ]]
}

@test "--ngram tells note orders apart" {
    [[ $(melody C CEG) == "$(melody C GEC)" ]]
    [[ $(melody C 'CEzG' --ngram 2 --counts) == '1=1,3=1,5=1,1>3=1,3>5=1' ]]
    [[ $(melody C 'GE[CG,]' --ngram 3 --counts) == '1=1,3=1,5=2,3>1=1,5>3=1,5>3>1=1' ]]
    [[ $(melody C 'CG' --ngram 2) == '1=0.5,5=0.5,1>5=1' ]]
}

@test "chords are reduced to triads" {
    [[ $(chords C 'C C7 Bb Fm6 Bm7b5 Dsus4 E+' --features chords) == I=2,ii=1,III=1,iv=1,bVII=1,viio=1 ]]
    [[ $(chords Am 'Am Am7 E7#9' --features chords --ngram 2) == 'i=2,V=1,i>V=1' ]]
}

@test "fifths are places from the tonic, however a chord is spelled" {
    [[ $(chords G 'C G G Em C# Db Ab' --features fifths) == fifths=-5=1,fifths=-1=1,fifths=0=2,fifths=3=1,fifths=6=2 ]]
}

@test "the songwriter's chords are read in the relative major" {
    [[ $(chords C 'C C7 Am Bdim' --features songwriter) == 'I=2,vi=1,viio=1,I>vi=1,vi>viio=1' ]]
    [[ $(chords Am 'Am E Bb Fm' --features songwriter) == \
        'vi=1,other major=2,other minor=1,vi>other major=1,other major>other major=1,other major>other minor=1' ]]
    [[ $(chords Gmix 'G' --features songwriter) == I=1 ]]
}

@test "a rest ends a phrase, and a leap is more than an octave" {
    [[ $(melody C 'CEDD z C' --features songwriter) == \
        'note 1=2,note 2=2,note 3=1,1>3=1,2>2=1,3>2=1,start>1=2,1>end=1,2>end=1,up-down-same=1' ]]
    [[ $(melody Am "A,Ac'" --features songwriter) == \
        'note 1=1,note 6=2,6>6=1,start>6=1,1>end=1,leap up=1' ]]
}

@test "transposing every piece and shuffling the rows change nothing" {
    "$SAMPLERS/tunes" .
    kin-abc tunes.abc >notes.tsv
    kin-bag --features songwriter notes.tsv | sort >expected
    for semitones in 1 6 -5; do
        sed "/^K:/s/\$/ transpose=$semitones/" tunes.abc | kin-abc | kin-bag --features songwriter |
            sort | cmp - expected
    done
    { head -n 1 notes.tsv && tail -n +2 notes.tsv | shuf --random-source=notes.tsv; } |
        kin-bag -j 3 --features songwriter | sort | cmp - expected
}

@test "a table needs few columns, and a missing key is estimated" {
    printf 'piece,onset,duration,pitch\np,0,1,62\np,1,1,66\np,2,1,69\np,3,1,62\n' >notes.csv
    [[ $(kin-bag notes.csv 2>said | found) == 1=0.5,3=0.25,5=0.25 ]]
    grep -F 'estimated the key of 1 piece' said
    [[ $(kin-bag notes.csv notes.csv | cut -f 1 | paste -sd ,) == 'piece,p,p #2' ]]
}

@test "pieces with nothing to count are left out aloud" {
    printf 'piece,onset,duration,pitch,chord,tonic\np,0,1,60,,C\nq,0,1,,G,C\n' >notes.csv
    [[ $(kin-bag notes.csv 2>said | cut -f 1 | paste -sd ,) == piece,p ]]
    grep -F "left out 1 piece without notes, such as 'q'" said
    refused 1 'no piece has chords' kin-bag --features fifths <(head -n 2 notes.csv)
}

@test "bad cells and options are refused" {
    bad() { refused 1 "$1" kin-bag <(printf 'piece,onset,duration,pitch,chord,tonic,mode\n%s\n' "$2"); }
    bad ":2: '128' is not a MIDI pitch" p,0,1,128,,C,major
    bad 'not a MIDI pitch' p,0,1,60.5,,C,major
    bad 'not a duration' p,0,-1,60,,C,major
    bad 'not a Harte label' p,0,1,,Am,C,major
    bad 'not a tonic' p,0,1,60,,H,major
    bad 'not a mode' p,0,1,60,,C,sad
    refused 1 empty kin-bag /dev/null
    refused 2 'exclude each other' kin-bag --sqrt --presence /dev/null
    refused 2 --ngram kin-bag --features fifths --ngram 2 /dev/null
}
