load common
load geometry

# The share of rows whose nearest on the map has the same remainder as they have, modulo GROUPS.
share_in_own_group() {
    kin-nearest -n 1 map.tsv | tr -d r |
        awk -v groups="$1" 'NR > 1 { same += $1 % groups == $3 % groups } END { print same / (NR - 1) }'
}

all_finite() {
    [[ $(grep -cE '^r[0-9]+(\s-?[0-9][-+0-9.e]*){2}$' "$1") == "$2" ]]
}

@test "kin-umap keeps clusters apart that a projection would mix" {
    random_matrix 1 720 12 '(r % 12 + 1 == c) + 0.7 * rand()' >matrix.tsv
    kin-umap matrix.tsv >map.tsv
    head -n 1 map.tsv | is_rows 'item x y'
    holds "$(share_in_own_group 12) > 0.97"
    kin-mds --classical matrix.tsv >map.tsv
    holds "$(share_in_own_group 12) < 0.7"
}

@test "kin-umap unwinds a helix" {
    random_matrix 1 600 3 'c == 1 ? cos(r / 15) : c == 2 ? sin(r / 15) : r / 200' | kin-umap >map.tsv
    kin-nearest map.tsv | tr -d r >near.tsv
    holds "$(awk 'NR > 1 && ($1 - $3) ^ 2 > 15 ^ 2' near.tsv | wc -l) < 30"
}

@test "kin-umap places separate components as their rows lie" {
    random_matrix 2 150 3 '(c == 1) * (r % 3 == 2 ? 1000 : 100 * (r % 3)) + rand()' | kin-umap >map.tsv
    holds "$(share_in_own_group 3) == 1"
    awk 'BEGIN { print "item\tcategory"; for (r = 1; r <= 150; r++) print "r" r "\tg" r % 3 }' >labels.tsv
    kin-mean -l labels.tsv map.tsv | kin-nearest -n 1 --item g0 --item g2 | cut -f 1,3 |
        is_rows 'item neighbour' 'g0 g1' 'g2 g1'
}

@test "kin-umap keeps many small components apart, even ones that project on one spot" {
    random_matrix 3 400 40 '100 * (r % 40 + 1 == c) + rand()' | kin-umap --neighbours 5 >map.tsv
    holds "$(share_in_own_group 40) > 0.99"
}

@test "kin-umap gives equal rows one point, and other rows their own" {
    random_matrix 4 500 3 'int(5 * rand())' >matrix.tsv
    kin-umap matrix.tsv >map.tsv
    local distinct
    distinct=$(cut -f 2- matrix.tsv | sort -u | wc -l)
    [[ $(cut -f 2- map.tsv | sort -u | wc -l) == "$distinct" ]]
    [[ $(paste matrix.tsv map.tsv | cut -f 2-4,6,7 | sort -u | wc -l) == "$distinct" ]]
}

@test "kin-umap maps a handful of rows, one column, and rows that are all equally far apart" {
    rows 'item p' 'a 3' 'b 3' | kin-umap | is_rows 'item x y' 'a 0 0' 'b 0 0'
    local size
    for size in 1 2 3 8 9 16 33; do
        random_matrix 5 "$size" 1 'rand()' | kin-umap >map.tsv
        all_finite map.tsv "$size"
        random_matrix 5 "$size" "$size" '1e300 * (r == c)' | kin-umap --neighbours 2 --min-dist 0 >map.tsv
        all_finite map.tsv "$size"
    done
}

@test "kin-umap gives the same bytes for a seed, whatever the threads and row order" {
    random_matrix 6 2100 4 'rand()' >matrix.tsv
    kin-umap -j 1 --seed 7 --neighbours 6 matrix.tsv | sort_rows >one
    sort_rows -r <matrix.tsv | kin-umap -j 3 --seed 7 --neighbours 6 | sort_rows | cmp - one
    kin-umap -j 1 --seed 8 --neighbours 6 matrix.tsv | sort_rows >other
    run -1 cmp -s one other
}

@test "kin-umap --min-dist spreads close neighbours" {
    random_matrix 7 300 4 'rand()' >matrix.tsv
    mean_gap() {
        kin-umap --min-dist "$1" matrix.tsv | kin-nearest -n 1 | awk '{ sum += $4 } END { print sum / NR }'
    }
    holds "$(mean_gap 0.8) > 2 * $(mean_gap 0)"
}

@test "kin-umap refuses NA, no input and settings out of range" {
    rows 'item x' 'a 1' 'b NA' >na.tsv
    refused 1 NA kin-umap na.tsv
    refused 1 kin-umap: kin-umap /dev/null
    refused 2 neighbours kin-umap --neighbours 1 na.tsv
    refused 2 min-dist kin-umap --min-dist 2 na.tsv
}

# neighbours_in_groups ITEMS GROUPS: each lists eight random others that have its remainder.
neighbours_in_groups() {
    awk -v items="$1" -v groups="$2" -v OFS='\t' 'BEGIN {
        srand(1)
        print "item", "rank", "neighbour", "distance"
        for (r = 0; r < items; r++)
            for (k = 1; k <= 8; k++)
                print "r" r, k, "r" int(rand() ^ 2 * items / groups) * groups + r % groups, k + rand()
    }'
}

@test "kin-umap lays out a table of neighbours, the same in any order and on any threads" {
    neighbours_in_groups 900 6 >neighbours.tsv
    kin-umap -j 1 neighbours.tsv >map.tsv
    all_finite map.tsv 900
    holds "$(share_in_own_group 6) > 0.99"
    sort_rows -r <neighbours.tsv | kin-umap -j 5 | cmp - map.tsv
}

@test "kin-umap puts the items beyond its landmarks beside their neighbours" {
    neighbours_in_groups 30000 10 | kin-umap >map.tsv
    all_finite map.tsv 30000
    holds "$(share_in_own_group 10) > 0.99"
}

@test "kin-umap takes uneven lists of neighbours, and refuses a negative distance" {
    local header='item rank neighbour distance'
    rows "$header" 'r1 1 r2 0' 'r1 2 r3 1' 'r1 3 r3 1' 'r4 1 r4 0' | kin-umap >map.tsv
    all_finite map.tsv 4
    rows "$header" 'r1 1 r1 0' | kin-umap | is_rows 'item x y' 'r1 0 0'
    rows "$header" 'r1 1 r2 -1' >bad.tsv
    refused 1 'bad.tsv:2: the distance -1' kin-umap bad.tsv
}

@test "a map neither turns nor flips with one list in a hundred less, and ignores spelling" {
    "$SAMPLERS/playlists" .
    map_of() { kin-cooccur -q --baskets | kin-similar -q -n 30 | kin-umap; }
    # agreement A B: the cosine between two maps' coordinates, as they stand.
    agreement() {
        awk -F '\t' 'FNR == 1 { next } NR == FNR { x[$1] = $2; y[$1] = $3; next }
            $1 in x { ab += x[$1] * $2 + y[$1] * $3; aa += x[$1] ^ 2 + y[$1] ^ 2; bb += $2 ^ 2 + $3 ^ 2 }
            END { print ab / sqrt(aa * bb) }' "$1" "$2"
    }
    map_of <playlists.tsv >all.tsv
    local dropped
    for dropped in 1 2 3; do
        awk -v dropped="$dropped" 'NR == 1 || $1 % 100 != dropped' playlists.tsv | map_of >fewer.tsv
        holds "$(agreement all.tsv fewer.tsv) > 0.7" # a quarter turn or a flip gives about 0
    done
    swap() { sed '1!y/ABDEKLMRSTVW/WVTSRMLKEDBA/'; }
    swap <playlists.tsv | map_of | swap >swapped.tsv
    holds "$(agreement all.tsv swapped.tsv) > 0.99"
}
