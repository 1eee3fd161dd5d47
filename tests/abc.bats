#!/usr/bin/env bats
load common

# tune KEY LINE...: a tune in quarter notes.
tune() {
    printf '%s\n' X:1 T:t M:4/4 L:1/4 "K:$1" "${@:2}"
}

# cells FIELDS: those cells of the table on standard input, with commas, and a space between rows.
cells() {
    tail -n +2 | cut -f "$1" | tr '\t' , | paste -sd ' '
}

# gives FIELDS EXPECTED KEY LINE...
gives() {
    diff <(echo "$2") <(tune "${@:3}" | kin-abc -q | cells "$1")
}

# plays LETTERS LINE...: the notes in C, as letters.
plays() {
    diff <(echo "$1") <(tune C "${@:2}" | kin-abc -q | cells 4 |
        sed 's/60/C/g; s/62/D/g; s/64/E/g; s/65/F/g; s/67/G/g; s/69/A/g; s/71/B/g; s/72/c/g; s/74/d/g; s/ //g')
}

# skipped TEXT KEY LINE...
skipped() {
    tune "${@:2}" >bad.abc
    refused 1 "$1" kin-abc bad.abc
}

@test "kin-abc writes the notes table" {
    tune Ador '"Am"A z/ c/|' | kin-abc -q | tr '\t' , | diff - <(printf '%s\n' \
        piece,onset,duration,pitch,chord,tonic,mode t,0,2,,A:min,A,dorian t,0,1,69,,A,dorian \
        t,1,0.5,,,A,dorian t,1.5,0.5,72,,A,dorian)
}

@test "accidentals hold to the bar line" {
    gives 4 '66 67 66 65' C '^FGF2|F4'
    gives 4 '66 78 65 65' C '^Ff=FF'
    gives 4 '62 69 70' C '^^C__B_B'
    gives 4 '66 77 66' C '%%propagate-accidentals octave' '^FfF'
    gives 4 '66 65' C 'I:propagate-accidentals not' '^FF'
    gives 4 '79 78' G '=3Dgf =20'
}

@test "ties join notes and carry accidentals, but no further" {
    gives 3,4 '4,66 1,65' C '^F2-|F2F'
    gives 3,4 '3,60' C 'C -C|-C'
    gives 3,4 '1,60 1,62 1,66 1,65' C 'C-D ^F-=F'
    gives 2-4 '0,2,60 0,1,64 1,1,64' C '[C-E][CE]'
    gives 3,4 '2,60 2,64' C '[CE]-[CE]'
    gives 3,4 '2,66 3,66' C '|:^F-|1F:|2F2|]'
    gives 3,4 '1,60 1, 1,60' C 'C-zC'
}

@test "every mode and spelling of a key gives its signature" {
    gives 4 '66 68 61' F#m FGC
    gives 4 '67 73' Amix Gc
    while read -r expected key; do
        gives 4 "${expected//,/ }" "$key" CDEFGAB
    done <<'END'
60,62,64,66,67,69,71 Clyd
60,62,64,65,67,69,71 C Ionian
60,62,64,65,67,69,70 C MIXOLYDIAN
60,62,63,65,67,69,70 CDor
60,62,63,65,67,68,70 c aeolian
60,62,63,65,67,68,70 CM
60,61,63,65,67,68,70 Cphr % a comment
60,61,63,65,66,68,70 Cloc clef=treble
61,63,65,66,68,70,72 C#
59,61,63,64,66,68,70 Cb
60,61,63,65,66,68,70 Bbm
61,62,64,66,67,69,71 HP
60,62,64,65,67,69,71 none
60,62,64,65,67,69,71 bass
60,62,64,66,67,69,71 G m=d
60,62,63,66,67,69,70 D Phr ^f
60,62,63,66,67,69,70 D exp _b _e ^f
60,62,64,66,67,69,71 Dmix=c
END
    gives 6,7 'D,mixolydian' 'D =c' D
    gives 6,7 'A,minor' 'Am ^g' A
}

@test "octaves and transposition" {
    gives 4 '36 48 60 72 84 96' C "C,,C,Ccc'c''"
    gives 4 48 'C treble-8' C
    gives 4 84 'C octave=2' C
    gives 4-6 ',Bb:maj,Bb 58,,Bb' 'C transpose=-2' '"C"C'
}

@test "fields change within a tune" {
    gives 3,4,6 '1,65,C 1,66,G 0.5,66,G 0.5,70,F' C 'F[K:G]F[L:1/8]F' K:F B
    gives 4 '66 66' G 'F[K:clef=treble]F'
    gives 3 '8 3' C 'Z2|[M:3/4]C3'
    gives 3 '3 1' C M:6/8 'Z|C'
}

@test "the unit length follows the meter where there is no L:" {
    [[ $(printf 'M:2/4\nK:C\nC\n' | kin-abc | cells 3) == 0.25 ]]
    [[ $(printf 'M:3/4\nK:C\nC\n' | kin-abc | cells 3) == 0.5 ]]
    [[ $(printf 'K:C\nC\n' | kin-abc | cells 3) == 0.5 ]]
}

@test "lengths and broken rhythm" {
    gives 3 '2 0.5 0.5 0.25 1.5 1.5 0.25' C 'C2 C/2 C/ C// C3/2 C3/ C/4'
    gives 3 '1.5 0.5 0.5 1.5 1.75 0.25 0.5 1.5' C 'C>D C<D C>>D C{g}<z'
    gives 2,3 '0,3 0,3 3,1' C '[CE]2>[D2]'
    gives 2,3 '0,1 0,2 1,1' C '[CE2]D'
}

@test "tuplets add up exactly" {
    gives 2 '0 0.6666666666666666 1.3333333333333333 2' C '(3CDE F'
    gives 3 '1.5 1.5 1' C '(2CD E'
    gives 3 '2 1 1' C '(3:2:2C3D3/2 E'
    gives 3 '0.4 0.4 0.4 0.4 0.4' C '(5CDEFG'
    gives 3 '0.6 0.6 0.6 0.6 0.6' C M:6/8 '(5CDEFG'
    [[ $(tune C "$(printf '(7CDEFGAB%.0s' {1..100})c" | kin-abc | tail -n 1 | cut -f 2) == 200 ]]
}

@test "repeats and endings are played out" {
    plays AABcBd '|:A:|B|1c:|2d|]'
    plays ABAB 'AB:|'
    plays ABB 'A|:B:|'
    plays AABB 'A::B:|'
    plays AABB '|:A:||:B:|'
    plays AAA '|::A::|'
    plays ABB 'A||B:|'
    plays ABAB '|:A||B:|'
    plays AB '|:A|B|]'
    plays ABAc 'A|[1B:| [2c||'
    plays ABAc $'A|\\' '1B:|' '2c||'
    plays ABAcABAd '|:A[1,3B:|[2c:|[4d|]'
    plays ABABAc '|:A[1-2B:|[3c|]'
    plays ABAc 'A|1B:|2c:|'
    plays ABAcDEDF 'A|1B:|2c||D|1E:|2F||'
    plays ABAcDEFDEF 'A|1B:|2c|D|E|F:|'
    plays AA 'A[|]:|'
    plays AAB A 'P:D.S.' ':|B'
    plays BABA B 'A:|'
}

@test "parts are played in the header's order" {
    parts() { printf '%s\n' "P:$1" K:C C P:A A P:B "${2:-B}" | kin-abc -q | cells 4; }
    [[ $(parts 'A2(BA)2') == '60 69 69 71 69 71 69' ]]
    [[ $(parts 'AB' 'B:|') == '60 69 71 71' ]]
    [[ $(parts 'B3' 'B[1c:|[2d:|[3e|]') == '60 71 72 71 74 71 76' ]]
    [[ $(parts 'Play slowly') == '60 69 71' ]]
    [[ $(parts 'AC') == '60 69 71' ]]
}

@test "chord symbols become rows that last until the next" {
    gives 2,3,5 '0,2,G:maj 0,1, 1,1, 2,1,D:7/3 2,1, 3,1,' G '"G""Em"GA "D7/f+"B "N.C."c "C"'
    gives 5 'G:maj ' G '"G(Em)"G'
    plays GABcd '"^Am"G "Fine"A "4"B "D.C."c "a \" %"d'
}

@test "grace notes, decorations, lyrics and words are passed over" {
    plays CDEFGAB '{^cd}C !trill!D ~.E +fff+F (uTG) y A ! B % c' 'w: a bad face' 'W: cabbage'
    plays CD C 'Play this slowly' '%%begintext' 'a face' '' 'a cab' '%%endtext' D
    gives 2,4 '0,60 0,64' C '+CE+'
}

@test "only the first voice is read" {
    plays CD V:1 'C|' V:2 K:G 'E:|' V:1 'D|'
    plays CD 'C|' V:2 'E|' V:1 'D|'
    plays CF '[V:S]C & D|[V:A]E|[V:S]F|'
    [[ $(printf '%s\n' X:1 V:a V:b K:C '[V:b]C' '[V:a]D' | kin-abc | cells 4) == 62 ]]
}

@test "X: may repeat or be missing, and every piece gets its own name" {
    printf '%s\n' X:1 T:a K:C C X:1 T:a K:C D '' 'Some text, in | two halves' '' 'T:a #2' K:C E \
        T:b K:C F '' X:2 K:C G >book.abc
    [[ $(kin-abc book.abc | cells 1,4) == 'a,60 a #2,62 a #2 #2,64 b,65 untitled,67' ]]
}

@test "a file as people save it gives the same notes" {
    tune G '|:GA|' 'Bc:|' >clean.abc
    kin-abc clean.abc >expected
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' clean.abc; } | kin-abc | cmp - expected
    tr '\n' '\r' <clean.abc | kin-abc | cmp - expected
    sed G clean.abc | kin-abc | cmp - expected
    sed 's/^/  /; s/$/ /' clean.abc | gzip | kin-abc | cmp - expected
    mkdir -p books/old
    cp clean.abc books/old/A.ABC
    kin-abc books | cmp - expected
}

@test "titles are decoded" {
    title() { printf '%s\n' "T:$1" K:C C | kin-abc "${@:2}" | cells 1; }
    [[ $(title "Caf\\'e &ouml; \\u00e5 \\ss \\& 5\\% % no") == 'Café ö å ß & 5%' ]]
    [[ $(title $'Caf\xe9' --encoding latin1) == Café ]]
    refused 1 --encoding kin-abc <(printf 'T:Caf\xe9\nK:C\nC\n')
}

@test "--pieces lists types, and names the settings of one tune alike" {
    printf '%s\n' M:C '' X:1 T:a R:Slip\ Jig M:9/8 K:Ador A X:2 T:A! R:slipjig K:G M:9/8 G \
        X:3 T:a K:none C X:4 T:Gan\ Ainm K:C C X:5 T:Gan\ Ainm K:C C >book.abc
    kin-abc --pieces book.abc | tr '\t' , | diff - <(printf '%s\n' \
        piece,title,type,key,meter,mode,tune 'a,a,slip jig,A dorian,9/8,dorian,a' \
        'A!,A!,slip jig,G major,9/8,major,a' 'a #2,a,4/4,,4/4,,a (4/4)' \
        'Gan Ainm,Gan Ainm,4/4,C major,4/4,major,Gan Ainm' \
        'Gan Ainm #2,Gan Ainm,4/4,C major,4/4,major,Gan Ainm #2')
}

@test "a bad tune is reported with its line, and the others go on" {
    printf '%s\n' X:1 T:a K:C C '' X:2 T:b K:H C '' X:3 T:c K:C D >book.abc
    kin-abc book.abc >notes 2>said
    [[ $(cells 1 <notes) == 'a c' ]]
    grep -F "kin-abc: book.abc:8: 'H' is not a key" said
    [[ $(tail -n 1 said) == 'kin-abc: read 2 tunes, skipped 1' ]]
}

@test "what cannot be read is named" {
    refused 1 'no tune' kin-abc /dev/null
    refused 1 'before any K:' kin-abc <(printf 'X:1\nT:a\nabc|\n')
    skipped 'no notes' C 'z4|'
    skipped 'bad.abc:6: " is not closed' C '"Am ABC'
    skipped '[ is not closed' C '[CE|G]'
    skipped 'not a meter' C M:4/0 C
    skipped 'not a note length' C L:1/0 C
    skipped 'not a key' Dfoo C
    skipped 'tuplet' C '(0CD'
}

@test "a short text cannot ask for much" {
    skipped 'a length must be' C C0
    skipped 'a length must be' C C/0
    skipped 'a length must be' C C99999999999999999999
    skipped 'a length must be' C 'C Z99999'
    skipped 'range of MIDI' C "c''''''''''''"
    skipped 'five octaves' 'C transpose=99999999999' C
    skipped 'at most 32' C 'C[1-4000000000 D:|'
    skipped 'limit of 32' C "C$(printf ':%.0s' {1..40})|"
    skipped 'limit of 64' C "[$(printf 'C%.0s' {1..65})]"
    refused 1 'limit of 256' kin-abc <(printf 'P:(((A99)99)99)99\nK:C\nP:A\nC\n')
    refused 1 'too long' kin-abc <(printf 'P:A200\nK:C\nP:A\nCDEFGAB:::|\n')
}

@test "the same bytes come out with any number of threads, and a full disk is an error" {
    "$SAMPLERS/tunes" .
    kin-abc -j 1 tunes.abc >alone
    kin-abc -j 3 tunes.abc | cmp - alone
    run -1 bash -c 'kin-abc tunes.abc >/dev/full'
}

@test "real collections are read but for one tune with a bracket left open" {
    needs_data
    kin-abc --pieces "$KINDRED_DATA/tunes" 2>said >pieces.tsv
    [[ $(tail -n 1 said) == 'kin-abc: read 2095 tunes, skipped 1' ]]
    [[ $(tail -n +2 pieces.tsv | cut -f 1 | sort -u | wc -l) == 2095 ]]
}
