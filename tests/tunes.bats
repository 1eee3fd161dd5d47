#!/usr/bin/env bats
load common

setup_file() {
    export SAMPLE=$BATS_FILE_TMPDIR RESULTS=$BATS_FILE_TMPDIR/results
    "$SAMPLERS/tunes" "$SAMPLE"
    kin-tunes "$SAMPLE/tunes.abc" --popularity "$SAMPLE/popularity.tsv" -o "$RESULTS" \
        --item 'The Mossy Gate' --item 'the copper kettle'
}

# nearer MODE NEAR FAR FOLDER: by the distances between the modes' means.
nearer() {
    awk -F '\t' -v mode="$1" -v near="$2" -v far="$3" '$1 == mode { distance[$3] = $4 }
        END { exit !(distance[near] > 0 && distance[near] < distance[far]) }' "$4/mode-distances.tsv"
}

# The mean, over the four common modes, of the share of settings whose stated mode is suggested.
balanced_accuracy_reaches() {
    awk -F '\t' -v least="$1" '$2 ~ /^(major|minor|dorian|mixolydian)$/ { all[$2]++; right[$2] += $2 == $3 }
        END { for (mode in all) mean += right[mode] / all[mode] / 4; print mean; exit mean < least }' "$2"
}

@test "kin-tunes writes its tables, figures and page" {
    cd "$RESULTS"
    [[ $(wc -l <pitches.tsv) == 321 && $(wc -l <map.tsv) == 321 ]]
    cut -f 1 pieces.tsv | diff - <(cut -f 1 modes.tsv)
    head -n 1 modes.tsv | cut -f 1-3 | is_rows 'piece stated suggested'
    grep -qF 'The Copper Kettle' pitches.svg
    grep -qF mixolydian map.svg
    grep -q 'id="explorer"' index.html
    sed 's/<[^>]*>//g' index.html | grep -F "The Mossy Gate is most like $(grep -m 1 '^The Mossy Gate' nearest.tsv | cut -f 3),"
}

@test "the probabilities of a setting's modes sum to 1" {
    awk -F '\t' 'NR > 1 { sum = 0; for (i = 4; i <= NF; i++) sum += $i; off += (sum - 1) ^ 2 > 1e-20 }
        END { exit off || NF < 7 }' "$RESULTS/modes.tsv"
}

@test "each tune has five neighbours, all of its own type" {
    awk -F '\t' 'NR == FNR { type[$7] = $3; next }
        FNR > 1 { rows++; others += type[$1] != type[$3] || $1 == $3 }
        END { exit rows != 320 * 5 || others }' "$RESULTS/pieces.tsv" "$RESULTS/nearest.tsv"
}

@test "the map names the 30 most popular tunes" {
    tail -n +2 "$SAMPLE/popularity.tsv" | sort -t $'\t' -k 2,2nr | cut -f 1 >ranked
    [[ $(grep -oFf <(head -n 25 ranked) "$RESULTS/map.svg" | sort -u | wc -l) == 25 ]]
    [[ $(grep -oFf ranked "$RESULTS/map.svg" | sort -u | wc -l) -le 32 ]]
}

@test "the sample's modes are recognised, and its mislabelled tunes show up" {
    balanced_accuracy_reaches 0.85 "$RESULTS/modes.tsv"
    # Only they have accidentals.
    awk '/^T:/ { title = substr($0, 3) } /^\|.*[=_]/ { print title }' "$SAMPLE/tunes.abc" | sort -u >planted
    [[ -s planted ]]
    while read -r title; do
        grep -F "$title"$'\tmajor\tmixolydian' "$RESULTS/mode-doubts.tsv"
    done <planted
}

@test "settings are averaged, the meter stands in for R:, and a tiny book is enough" {
    printf '%s\n' 'T:"a"' M:6/8 K:C CCCG 'T:"A"' M:6/8 K:D DDDD T:b M:6/8 K:C EEEE \
        T:c M:4/4 K:C CCCC T:d M:4/4 K:none CEG >book.abc
    kin-tunes book.abc -o out 2>said
    kin-select -F --rows '"a"' --cols 1 --cols 5 --values out/pitches.tsv | is_rows '0.875 0.125'
    grep '^b' out/nearest.tsv | cut -f 3 | is_rows '"""a"""'
    grep '^b' out/modes.tsv | is_rows 'b major NA'
    grep -F 'suggested no modes' said
}

@test "--encoding covers the book and the popularity table" {
    printf 'T:caf\xe9\nK:C\nCDE\n\nT:b\nK:C\nCEG\n' >book.abc
    printf 'caf\xe9,4\nb,1\n' >popular.csv
    kin-tunes book.abc --encoding latin1 --popularity popular.csv -o out
    grep -qF café out/map.svg
}

@test "a run that fails leaves no results" {
    refused 1 'no tune could be read' kin-tunes /dev/null -o out
    refused 1 'no tune states a key' kin-tunes <(printf 'K:none\nC\n') -o out
    refused 1 "did you mean 'abc'" kin-tunes <(printf 'T:abc\nK:C\nC\n') --item abd -o out
    [[ ! -e out ]]
}

@test "on Ryan's, modes are recognised, dorian lies near minor and mixolydian near major" {
    needs_data
    kin-tunes "$KINDRED_DATA/tunes/ryans.abc" -o out
    balanced_accuracy_reaches 0.82 out/modes.tsv
    nearer dorian minor major out
    nearer mixolydian major minor out
}

@test "a title that labels take for a missing value does not lose its tune" {
    printf 'X:1\nT:%s\nK:G\nGABc|\n\n' N/A NULL Reel >book.abc
    kin-tunes -q book.abc -o out
    cut -f 1 out/pitches.tsv | diff - <(printf '%s\n' tune N/A NULL Reel)
    is_rows 'piece stated suggested' 'N/A major NA' 'NULL major NA' 'Reel major NA' <out/modes.tsv
}

@test "no title loses its tune, or splits it in two" {
    titles=(nan '(no genres listed)' '\N' '<NA>' '#N/A' None 'Bag, The' 'Hen, The' Bag Hen 'a|b' '[1, 2]')
    printf 'X:1\nT:%s\nK:G\nGABc|\n\n' "${titles[@]}" >book.abc
    kin-tunes -q book.abc -o out
    kin-select --values -F --cols tune out/pieces.tsv | sort -u >tunes
    (($(wc -l <tunes) >= 12))
    for table in pitches map tunes; do sed 1d "out/$table.tsv" | cut -f 1 | sort | diff - tunes; done
    sed 1d out/nearest.tsv | cut -f 1 | sort -u | diff - tunes
    sed 1d out/tunes.tsv | cut -f 2-4 | sort -u | diff - <(printf 'free\tG major\tmajor\n')
}

@test "a book whose modes are all as suggested has no doubts" {
    printf 'X:1\nT:Bright %s\nK:C\nCEAB|\n\n' {1..6} >book.abc
    printf 'X:1\nT:Dark %s\nK:Cm\nCEAB|\n\n' {1..6} >>book.abc
    kin-tunes -q book.abc -o out
    is_rows 'piece stated suggested probability stated_probability' <out/mode-doubts.tsv
}

@test "no mode is doubted where the notes do not tell the modes apart" {
    awk 'function draw(n) { return (state = (state * 16807 + 12345) % 2147483647) % n }
        BEGIN { split("major minor dorian", modes); split("C D _E =E F G _A =A _B =B", notes)
            for (tune = 1; tune <= 90; tune++) {
                printf "\nX:1\nT:%d\nK:C %s\n", tune, modes[1 + tune % 3]
                for (i = 0; i < 30; i++) print notes[1 + draw(10)] "|"
            } }' >book.abc
    kin-tunes -q book.abc -o out
    is_rows 'piece stated suggested probability stated_probability' <out/mode-doubts.tsv
    grep -qF 'no stated mode is doubted' out/index.html
}
