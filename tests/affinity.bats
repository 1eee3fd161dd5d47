load common
load literal

@test "affinities equal the literal method's" {
    for case in '1 30 40 0.8' '2 900 12 0.8' '3 60 50 0.123456'; do
        read -r seed lists items decay <<<"$case"
        random-events "$seed" "$lists" "$items" >events
        labels_for events >labels
        kin-cooccur events >pairs
        kin-affinity -l labels --decay "$decay" pairs >affinity
        close_to 1e-14 affinity <(literal_affinity "$decay" pairs labels affinity)
    done
}

@test "more categories than one panel holds equal the literal method's" {
    random-events 1 200 70 | kin-cooccur >pairs
    awk -F '\t' 'NR == 1 { print "item\tcategory" } NR > 1 && !seen[$2]++ { print $2 "\tc" n++ % 45 }' pairs >labels
    kin-affinity -l labels pairs >affinity
    close_to 1e-14 affinity <(literal_affinity 0.8 pairs labels affinity)
}

@test "threads, row order, direction and shards change no byte" {
    random-events 2 30000 2500 >events
    labels_for events >labels
    kin-cooccur events >pairs
    kin-affinity -j 1 -l labels pairs >expected
    kin-affinity -j 3 -l labels pairs | cmp - expected
    awk -F '\t' -v OFS='\t' 'NR > 1 { print $2, $1, $3, 0, 0; print $1, $2, 0, $4, $5 }' pairs | tac |
        kin-affinity -j 7 -l labels | cmp - expected
}

@test "weights too large for 31 bits, or not whole, give the same affinities" {
    random-events 3 200 30 >events
    labels_for events >labels
    kin-cooccur --baskets events >pairs
    kin-affinity -l labels pairs >expected
    awk 'NR > 1 { $0 = $0 "000000000" } 1' pairs | kin-affinity -l labels >large
    close_to 1e-14 large expected
    awk 'NR == 1 { sub(/count/, "weight") } NR > 1 { $0 = $0 "e-3" } 1' pairs | kin-affinity -l labels >small
    close_to 1e-14 small expected
}

@test "two items, one category and flat rows are neutral" {
    rows 'item category' 'a Rock' >labels
    rows 'item1 item2 count' 'a b 3' | kin-affinity -l labels | is_rows 'item Rock' 'a 0.5' 'b 0.5'
    rows 'item1 item2 weight' 'a b 0.1' 'a c 0.1' 'a d 0.1' 'b c 0.1' 'b d 0.1' 'c d 0.1' 'z z 1' |
        kin-affinity -l labels | is_rows 'item Rock' 'a 0.5' 'b 0.5' 'c 0.5' 'd 0.5'
}

@test "a row's spread may come from its lowest association" {
    rows 'item1 item2 count' 'a b 9' 'a c 9' 'a d 1' 'b c 8' 'b d 9' >pairs
    rows 'item category' 'a Rock' 'b Pop' 'd Rock' >labels
    kin-affinity -l labels pairs >affinity
    close_to 1e-15 affinity <(literal_affinity 1 pairs labels affinity)
}

@test "categories go by size, then by bytes, and --min-size drops the small" {
    rows 'item1 item2 count' 'a b 1' 'b c 2' >pairs
    rows 'item category' 'a Z|B' 'b Z' 'c A' 'elsewhere A' 'nowhere A' >labels
    kin-affinity -l labels pairs | sed -n 1p | is_rows 'item Z A B'
    kin-affinity -l labels --min-size 2 pairs | sed -n 1p | is_rows 'item Z'
    refused 1 'lower --min-size' kin-affinity -l labels --min-size 3 pairs
}

@test "a negative weight is an error at its line" {
    rows 'item category' 'a Rock' >labels
    rows 'item1 item2 weight' 'a b 1' 'a c -1' >pairs
    refused 1 'pairs:3: the weight -1 is negative' kin-affinity -l labels pairs
}

@test "centrality is the percentage that is lower or equal" {
    rows 'item x y' 'a 0.3 NA' 'b 0.1 2' 'c 0.3 1' 'd -7 NA' | kin-centrality |
        is_rows 'item x y' 'a 100 NA' 'b 50 100' 'c 100 50' 'd 25 NA'
}

@test "centrality is rounded, yet keeps every rank apart" {
    for count in 100 101 1000 9999; do
        awk -v n="$count" 'BEGIN { print "item\tx"; while (n--) printf "i%d\t%.17g\n", n, 0.5 + n / 1e12 }' |
            kin-centrality | tail -n +2 | cut -f 2 | sort -u >values
        (($(wc -l <values) == count))
        run ! grep -E '\.[0-9]{3}' values
    done
}

@test "correlations, by value and by rank" {
    rows 'item x y' 'a 1 1' 'b 2 3' 'c 3 2' 'd 4 10' >matrix
    # 13 / sqrt(5 * 50)
    close_to 1e-15 <(kin-correlate matrix) <(rows 'category x y' 'x 1 0.8221921916437786' 'y 0.8221921916437786 1')
    close_to 1e-15 <(kin-correlate --spearman matrix) <(rows 'category x y' 'x 1 0.8' 'y 0.8 1')
}

@test "a constant column has NA correlations, and an NA leaves out only its own pairs" {
    rows 'item c x y' 'a 0.7 1 NA' 'b 0.7 2 6' 'c 0.7 3 4' >matrix
    close_to 1e-15 <(kin-correlate matrix) <(rows 'category c x y' 'c NA NA NA' 'x NA 1 -1' 'y NA -1 1')
}

@test "correlations of many columns equal those taken two at a time" {
    awk 'BEGIN { srand(1); for (r = 0; r <= 2051; r++) {
        printf "r%d", r; for (c = 1; c <= 7; c++) printf "\t%s", r ? r * c % 11 + rand() : "c" c; print "" } }' >matrix
    { cat matrix && rows 'gap NA NA NA NA NA NA NA'; } >gappy
    close_to 1e-13 <(kin-correlate matrix) <(kin-correlate gappy)
}

@test "numbers are read and written exactly" {
    check-numbers 1
}
