load common
load geometry

# baskets SEED LISTS LENGTH ITEM: synthetic lists. The awk expressions may use the list's number l.
baskets() {
    awk -v seed="$1" -v lists="$2" -v OFS='\t' 'BEGIN {
        srand(seed)
        print "list", "item"
        for (l = 1; l <= lists; l++) for (k = int('"$3"'); k > 0; k--) print l, '"$4"'
    }'
}

# themes COUNT: a list takes most of its items from one theme, such as t3i0 to t3i19; i0 most often.
themes() {
    baskets 1 $((100 * $1)) 8 '"t" (rand() < 0.9 ? l % '"$1"' : int('"$1"' * rand())) "i" int(20 * rand() ^ 2)'
}

count_groups() {
    tail -n +2 | cut -f 2 | sort -u | wc -l
}

# purity LABELS: the share of the items on standard input that have their group's commonest label.
purity() {
    awk -F '\t' 'NR == FNR { genre[$1] = $2; next }
        FNR > 1 && $1 in genre { items++; if (++seen[$2, genre[$1]] > most[$2]) { most[$2]++; pure++ } }
        END { print pure / items }' "$1" -
}

# share_kept A B: the share of A's rows that B has too.
share_kept() {
    awk 'NR == FNR { rows[$0]; count++; next } $0 in rows { kept++ } END { print kept / count }' "$1" "$2"
}

finds_nothing() {
    kin-cluster "$@" 2>notes | is_rows 'item category provenance'
    head -n 1 notes | grep -F 'the lists show no more pattern than chance'
}

@test "kin-cluster finds planted themes in events, in pairs and in both, and names them alike" {
    { themes 3 && rows '3 twice' '6 twice' '3 t0i0' '6 t0i0' '3 once'; } >events.tsv
    kin-cooccur -q --baskets events.tsv >pairs.tsv
    kin-cluster --events events.tsv >groups.tsv 2>notes
    grep -F 'found 3 groups, with 61 of the 62 items' notes
    sed -n 2p groups.tsv | grep -Fx $'t0i0\tt0i0 …\tfound'
    [[ $(grep -cE '^(t.)i[0-9]+\s\1i0 …\sfound$' groups.tsv) == 60 ]]
    grep -E '^twice\st0i0' groups.tsv
    kin-cluster --events events.tsv pairs.tsv | sort | cmp - <(sort groups.tsv)
    kin-cluster pairs.tsv 2>notes | sort | cmp - <(sort groups.tsv)
    grep -F 'give --events to check each' notes
    rows 'list item' 'p a' 'p b' >other.tsv
    refused 1 'none of its items is in the pairs' kin-cluster --events other.tsv pairs.tsv
}

@test "random lists give no groups, whatever their lengths and their items' popularity" {
    local seed shape counting
    for seed in 1 2; do
        for shape in '3000;8;int(300 * rand())' '40;60;int(500 * rand())' '30;5;int(40 * rand())' \
            '200;2 + 900 * rand() ^ 6;int(600 * rand() ^ 3)' '4000;3;int(2000 * rand() ^ 2)'; do
            IFS=';' read -ra shape <<<"$shape"
            baskets "$seed" "${shape[@]}" >events.tsv
            finds_nothing --events events.tsv
            for counting in --baskets --partners=32 --gaps=2; do
                kin-cooccur -q "$counting" events.tsv >pairs.tsv
                finds_nothing pairs.tsv
            done
            finds_nothing --events events.tsv pairs.tsv
        done
    done
}

@test "items that only fill the lists form no group beside the real ones" {
    baskets 1 3000 10 'rand() < 0.7 ? "t" l % 4 "i" int(50 * rand()) : "filler" int(300 * rand())' >events.tsv
    kin-cluster --events events.tsv >groups.tsv 2>notes
    cut -f 2 groups.tsv | sed 1d | cut -c 1-2 | sort -u | is_rows t0 t1 t2 t3
    grep -F 'which other lists do not bear out' notes
}

@test "a few lists, however long, are no evidence of groups" {
    rows 'list item' long\ {1..150} short\ {149..170} other\ {170..180} >events.tsv
    finds_nothing --events events.tsv
    kin-cooccur -q --baskets events.tsv | finds_nothing
    rows 'list item' 'p a' >one.tsv
    finds_nothing --events one.tsv
    rows 'item1 item2 count' 'a b 1' | finds_nothing
    rows 'item1 item2 count' 'a b 0' | finds_nothing
}

@test "group names are made of titles, and are read back as one label each" {
    themes 2 | kin-cooccur -q --baskets >pairs.tsv
    printf '%s\n' id,title 't0i0,"Matrix, The|Or"' 't1i0,"12"" Mix"' >titles.csv
    kin-cluster --names titles.csv pairs.tsv >groups.tsv
    grep -Fx $'t0i3\tMatrix, The|Or …\tfound' groups.tsv
    kin-affinity -l groups.tsv pairs.tsv >affinity.tsv
    head -n 1 affinity.tsv | grep -Fx $'item\t"12"" Mix …"\tMatrix, The|Or …'
}

@test "there are never hundreds of groups by default" {
    baskets 1 3000 4 '"t" l % 100 "i" k' >events.tsv
    [[ $(kin-cluster --events events.tsv 2>notes | count_groups) == 40 ]]
    grep -F 'raise --resolution for more' notes
    [[ $(kin-cluster --resolution 3 --events events.tsv | count_groups) == 100 ]]
}

@test "the sample's groups are its genres, on any threads, and --resolution sets their number" {
    "$SAMPLERS/playlists" .
    kin-cooccur -q --baskets playlists.tsv >pairs.tsv
    kin-cluster -j 1 --events playlists.tsv pairs.tsv >groups.tsv
    holds "$(purity genres.tsv <groups.tsv) > 0.8"
    sort_rows -r <playlists.tsv >reversed.tsv
    sort_rows -r <pairs.tsv | kin-cluster -j 5 --events reversed.tsv - | cmp - groups.tsv
    kin-cluster -j 1 --events playlists.tsv | cmp - <(kin-cluster -j 5 --events reversed.tsv)
    local usual
    usual=$(count_groups <groups.tsv)
    holds "$usual >= 8 && $usual <= 12"
    holds "$(kin-cluster --resolution 0.1 pairs.tsv | count_groups) < $usual"
    holds "$(kin-cluster --resolution 8 pairs.tsv | count_groups) > $usual"
}

@test "groups keep their members and names with one list in a hundred less, or other spellings" {
    "$SAMPLERS/playlists" .
    groups_of() { kin-cooccur -q --baskets "$1" | kin-cluster -q --events "$1" -; }
    groups_of playlists.tsv >all.tsv
    awk -F '\t' 'NR == 1 || $1 % 100' playlists.tsv >fewer.tsv
    holds "$(share_kept all.tsv <(groups_of fewer.tsv)) > 0.85"
    swap() { sed '1!y/ABDEKLMRSTVW/WVTSRMLKEDBA/'; }
    swap <playlists.tsv >swapped.tsv
    groups_of swapped.tsv | swap | sort | cmp - <(sort all.tsv)
}

@test "--relate sets the meetings of two groups against their popularity" {
    rows 'item1 item2 count' 'a1 a2 1' 'a1 b 4' 'a2 b 2' 'c1 c2 5' >pairs.tsv
    rows 'item category' 'a1 A' 'a2 A' 'c1 C' 'c2 C' 'b B' >groups.tsv
    kin-cluster --relate groups.tsv pairs.tsv >related.tsv
    # A and B meet 6 times, and have 8 and 6 of the 24 ends of all pairs.
    rows 'category A C B' 'A 1 -1 0.5' 'C -1 1 -1' 'B 0.5 -1 1' | diff - related.tsv
    refused 2 'leave out --events' kin-cluster --relate groups.tsv --events pairs.tsv
}

@test "a report on random lists says first that they show nothing, and claims nothing" {
    baskets 1 1000 8 'int(200 * rand())' >events.tsv
    kin-cooccur -q --baskets events.tsv >pairs.tsv
    local input
    for input in events.tsv '--pairs pairs.tsv'; do
        # shellcheck disable=SC2086 # an option and a file
        kin-playlists $input -o out 2>notes
        head -n 1 notes | grep -F 'no more pattern than chance'
        grep -F 'no more pattern than chance' out/index.html
        [[ $(wc -l <out/groups.tsv) == 1 && ! -e out/core.tsv && ! -e out/bridges.tsv ]]
    done
}

@test "a report's cores are members, and renamed groups stay found ones, related by their meetings" {
    baskets 1 1200 8 '"t" (rand() < (l % 6 < 2 ? 0.1 : 0) ? 1 - l % 6 : l % 6) "i" int(20 * rand() ^ 2)' >events.tsv
    kin-playlists -q events.tsv -o found
    [[ $(grep -cE '^(t.)i0 …\s[0-9]+\s\1i' found/core.tsv) == $(($(wc -l <found/core.tsv) - 1)) ]]
    [[ $(cut -f 1 found/core.tsv | sort -u | wc -l) == 7 ]]
    sed -n 2p found/related.tsv | grep -E 't0i0 …\st1i0|t1i0 …\st0i0'
    sed 's/t0i0 …/Mine/' found/groups.tsv >mine.tsv
    kin-playlists -q events.tsv mine.tsv -o mine
    sed -n 2p mine/related.tsv | grep -F Mine
    [[ ! -e mine/evaluation.tsv && ! -e mine/contradictions.tsv ]]
}

@test "stored groups are kept only where the lists at hand bear them out" {
    themes 4 >events.tsv
    kin-cooccur --baskets events.tsv >pairs
    kin-cluster --events events.tsv pairs >groups.tsv
    kin-cluster --check groups.tsv --events events.tsv pairs | sort | cmp - <(sort groups.tsv)
    # A few items of every theme are no group.
    awk -F '\t' -v OFS='\t' '$1 ~ /i1[0-2]$/ { $2 = "Odd" } 1' groups.tsv >edited.tsv
    kin-playlists events.tsv edited.tsv -o out 2>notes
    grep -F "left out 1 of the 5 groups, such as 'Odd'" notes
    [[ $(count_groups <out/members.tsv) == 4 ]]
    awk -F '\t' -v OFS='\t' 'NR > 1 { $2 = NR % 4 } 1' groups.tsv >scrambled.tsv
    refused 1 'bear out none of its groups' kin-playlists events.tsv scrambled.tsv -o none
    baskets 2 400 8 '"t" int(4 * rand()) "i" int(20 * rand() ^ 2)' >noise.tsv
    kin-cooccur --baskets noise.tsv >noise.pairs
    refused 1 'bear out none of its groups' kin-playlists noise.tsv groups.tsv -o none
    refused 1 'bear out none of its groups' kin-playlists --pairs noise.pairs groups.tsv -o none
}

@test "radio playlists fall into the formats that listeners know" {
    needs_data
    kin-cluster --events "$KINDRED_DATA/yes/events.tsv" >groups.tsv
    group_of() { awk -F '\t' -v item="$1" '$1 == item { print $2 }' groups.tsv; }
    [[ $(group_of 'George Strait') == "$(group_of 'Alan Jackson')" ]]
    [[ $(group_of Metallica) == "$(group_of Godsmack)" ]]
    [[ $(group_of Metallica) != "$(group_of 'George Strait')" ]]
    holds "$(purity "$KINDRED_DATA/yes/labels.tsv" <groups.tsv) > 0.55"
}
