load common
load geometry

# cliques COUNT SIZE: pairs in which item c3i0 is the best known of clique 3, and so on.
cliques() {
    awk -v count="$1" -v size="$2" -v OFS='\t' 'BEGIN {
        print "item1", "item2", "count"
        for (c = 0; c < count; c++)
            for (a = 0; a < size; a++)
                for (b = a + 1; b < size; b++) print "c" c "i" a, "c" c "i" b, 5 + 2 * (size - b)
    }'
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

@test "kin-cluster finds cliques, and names them after their best-known members" {
    { cliques 3 8 && rows 'c0i7 c1i7 3' 'c1i6 c2i6 3' 'c2i0 twice 2' 'c0i0 once 1'; } >pairs.tsv
    kin-cluster pairs.tsv >groups.tsv 2>notes
    grep -F 'found 3 groups, with 25 of the 26 items' notes
    sed -n 2p groups.tsv | grep -Fx $'c2i0\tc2i0, c2i1 …'
    [[ $(cut -f 2 groups.tsv | uniq | grep -cE '^(c.)i0, \1i1 …$') == 3 ]]
    [[ $(grep -cE '^(c.)i.\s\1' groups.tsv) == 24 ]]
    grep -E '^twice\sc2i0' groups.tsv
}

@test "group names are made of titles, and are read back as one label each" {
    cliques 2 4 >pairs.tsv
    printf '%s\n' id,title 'c0i0,"Matrix, The"' 'c0i1,Either|Or' 'c1i0,"12"" Mix"' c1i1,Heat >titles.csv
    kin-cluster --names titles.csv pairs.tsv >groups.tsv
    grep -Fx $'c0i3\tMatrix, The, Either/Or …' groups.tsv
    kin-affinity -l groups.tsv pairs.tsv >affinity.tsv
    head -n 1 affinity.tsv | grep -Fx $'item\t"12"" Mix, Heat …"\tMatrix, The, Either/Or …'
}

@test "there are never hundreds of groups by default" {
    cliques 300 4 >pairs.tsv
    [[ $(kin-cluster pairs.tsv 2>notes | count_groups) == 40 ]]
    grep -F 'left out 260 smaller groups' notes
    [[ $(kin-cluster --resolution 10 pairs.tsv | count_groups) == 300 ]]
    # Joined in a chain, they can be made coarser, and so all keep a label.
    awk -v OFS='\t' 'BEGIN { for (c = 1; c < 300; c++) print "c" c - 1 "i3", "c" c "i0", 3 }' >>pairs.tsv
    kin-cluster pairs.tsv >groups.tsv
    holds "$(count_groups <groups.tsv) <= 40 && $(wc -l <groups.tsv) > 1080"
}

@test "kin-cluster copes with a single pair, and refuses pairs that never met" {
    [[ $(rows 'item1 item2 count' 'a b 1' | kin-cluster | count_groups) == 1 ]]
    rows 'item1 item2 count' 'a b 0' >pairs.tsv
    refused 1 'form no groups' kin-cluster pairs.tsv
}

@test "the sample's groups are its genres, on any threads, and --resolution sets their number" {
    "$SAMPLERS/playlists" .
    kin-cooccur -q --baskets playlists.tsv >pairs.tsv
    kin-cluster -j 1 pairs.tsv >groups.tsv
    holds "$(purity genres.tsv <groups.tsv) > 0.8"
    sort_rows -r <pairs.tsv | kin-cluster -j 5 | cmp - groups.tsv
    local usual
    usual=$(count_groups <groups.tsv)
    holds "$usual >= 8 && $usual <= 12"
    holds "$(kin-cluster --resolution 0.1 pairs.tsv | count_groups) < $usual"
    holds "$(kin-cluster --resolution 8 pairs.tsv | count_groups) > $usual"
}

@test "twenty playlists give a few groups, with a word on how little they rest on" {
    "$SAMPLERS/playlists" .
    awk -F '\t' 'NR == 1 || $1 <= 20' playlists.tsv | kin-cooccur -q --baskets >pairs.tsv
    kin-cluster pairs.tsv >groups.tsv 2>notes
    holds "$(count_groups <groups.tsv) >= 3 && $(count_groups <groups.tsv) <= 20"
    grep -F 'mirror single lists' notes
}

@test "one long playlist is not cut into pieces" {
    rows 'list item' long\ {1..150} short\ {149..170} other\ {170..180} | kin-cooccur --baskets |
        kin-cluster >groups.tsv
    [[ $(count_groups <groups.tsv) == 3 ]]
}

@test "radio playlists fall into the formats that listeners know" {
    needs_data
    kin-cooccur -q --baskets "$KINDRED_DATA/yes/events.tsv" | kin-cluster >groups.tsv
    group_of() { awk -F '\t' -v item="$1" '$1 == item { print $2 }' groups.tsv; }
    [[ $(group_of 'George Strait') == "$(group_of 'Alan Jackson')" ]]
    [[ $(group_of Metallica) == "$(group_of Godsmack)" ]]
    [[ $(group_of Metallica) != "$(group_of 'George Strait')" ]]
    holds "$(purity "$KINDRED_DATA/yes/labels.tsv" <groups.tsv) > 0.55"
}
