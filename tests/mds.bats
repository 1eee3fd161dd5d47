load common
load geometry

stated_stress() {
    awk '$1 == "stress" { print $2 }' stats.tsv
}

# stress_of MATRIX MAP, by the definition.
stress_of() {
    with_distances "$1" "$2" 'END {
        for (i = 1; i <= n; i++) for (j = 1; j < i; j++) {
            due = distance(1, i, j)
            error += (due - distance(2, i, j)) ^ 2
            total += due ^ 2
        }
        print sqrt(error / total)
    }'
}

@test "kin-mds draws a rectangle exactly, and alike in any row order" {
    local corners=('a 0 0' 'b 0 4' 'c 3 4' 'd 3 0') order
    rows 'item p q' "${corners[@]}" >matrix.tsv
    kin-mds --stats stats.tsv matrix.tsv >map.tsv 2>err
    tr -d - <map.tsv | is_rows 'item x y' 'a 2 1.5' 'b 2 1.5' 'c 2 1.5' 'd 2 1.5'
    holds "$(stress_of matrix.tsv map.tsv) == 0"
    cut -f 1 stats.tsv | is_rows statistic stress
    holds "$(stated_stress) == 0"
    grep -q 'stress 0' err
    for order in 3210 1032 2013 0312; do
        rows 'item p q' "${corners[${order:0:1}]}" "${corners[${order:1:1}]}" \
            "${corners[${order:2:1}]}" "${corners[${order:3:1}]}" | kin-mds | sort_rows | cmp - map.tsv
    done
}

@test "kin-mds maps one row, two rows, one column and equal rows" {
    rows 'item p q r' 'a 1 2 3' | kin-mds | is_rows 'item x y' 'a 0 0'
    rows 'item p q r' 'a .7 .7 .1' 'b .7 .7 .1' 'c .7 .7 .1' | kin-mds --stats stats.tsv |
        is_rows 'item x y' 'a 0 0' 'b 0 0' 'c 0 0'
    holds "$(stated_stress) == 0"
    rows 'item p' 'a 1' 'b 2' 'c 6' | kin-mds | is_rows 'item x y' 'a -2 0' 'b -1 0' 'c 3 0'
    rows 'item p q r' 'a 0 0 1' 'b 6 8 1' | kin-mds | tr -d - >map.tsv
    close_to 1e-14 map.tsv <(rows 'item x y' 'a 5 0' 'b 5 0')
}

@test "kin-mds flattens a regular tetrahedron into a square" {
    # With sides s and diagonals s√2 the least stress is √((3 - 2√2) / 6).
    random_matrix 1 4 4 'r == c' | kin-mds --stats stats.tsv >map.tsv
    holds "($(stated_stress) - 0.169102) ^ 2 < 1e-10"
}

@test "kin-mds states the true stress, with repeated rows counted each time" {
    random_matrix 2 150 4 'int(3 * rand() ^ 2)' >matrix.tsv
    local options
    for options in --dims=1 --dims=2 --dims=3 --classical; do
        kin-mds "$options" --stats stats.tsv matrix.tsv >map.tsv
        holds "($(stated_stress) - $(stress_of matrix.tsv map.tsv)) ^ 2 < 4e-12"
    done
    [[ $(cut -f 2- matrix.tsv | sort -u | wc -l) == $(kin-mds matrix.tsv | cut -f 2- | sort -u | wc -l) ]]
}

@test "kin-mds lowers the stress of its start, and more so with more dimensions" {
    random_matrix 3 1200 6 'rand()' >matrix.tsv
    local options previous=1
    for options in --classical --dims=2 --dims=3 --dims=5 --dims=6; do
        kin-mds "$options" --stats stats.tsv matrix.tsv >map.tsv
        holds "$(stated_stress) < 0.8 * $previous"
        previous=$(stated_stress)
    done
    holds "$previous == 0"
    head -n 1 map.tsv | is_rows 'item x y z dim4 dim5 dim6'
}

@test "kin-mds --classical projects on the principal axes" {
    rows 'item p q r' 'a 0 0 6' 'b 0 2 -3' 'c 0 -1 -3' 'd 0 -1 -3' 'e 0 0 3' 'f 1 0 0' 'g -1 0 0' |
        kin-mds --classical >map.tsv
    close_to 1e-14 map.tsv <(rows 'item x y' 'a 6 0' 'b -3 2' 'c -3 -1' 'd -3 -1' 'e 3 0' 'f 0 0' 'g 0 0')
}

@test "kin-mds finds the same axes among many columns as among few" {
    random_matrix 4 60 400 'c <= 40 ? rand() : 0' >wide.tsv
    cut -f 1-41 wide.tsv | kin-mds --classical >narrow.map
    kin-mds --classical wide.tsv >wide.map
    close_to 1e-7 wide.map narrow.map
}

@test "kin-mds is not troubled by the offset or the scale of the values" {
    local cell
    random_matrix 5 100 5 'rand()' | kin-mds --stats stats.tsv >map.tsv
    local expected
    expected=$(stated_stress)
    for cell in '0.5 + 1e-9 * rand()' '1e300 * rand()' '1e-300 * rand()'; do
        random_matrix 5 100 5 "$cell" | kin-mds --stats stats.tsv >map.tsv
        holds "($(stated_stress) - $expected) ^ 2 < 1e-8"
    done
}

@test "kin-mds gives the same bytes for any threads and row order" {
    local size
    for size in 700 5500; do
        random_matrix 6 "$size" 5 'int(40 * rand() / c)' >matrix.tsv
        kin-mds -j 1 matrix.tsv | sort_rows >one
        sort_rows -r <matrix.tsv | kin-mds -j 3 | sort_rows | cmp - one
    done
}

@test "kin-mds maps 100,000 rows as well as it maps a few of them" {
    random_matrix 7 100000 4 'int(1000 * rand() / c)' >matrix.tsv
    kin-mds --stats stats.tsv matrix.tsv >map.tsv 2>err
    grep -q estimated err
    [[ $(wc -l <map.tsv) == 100001 ]]
    head -n 400 matrix.tsv >few.tsv
    local among_all
    among_all=$(stress_of few.tsv <(head -n 400 map.tsv))
    holds "($(stated_stress) / $among_all - 1) ^ 2 < 0.1 ^ 2"
    kin-mds --stats stats.tsv few.tsv >few.map
    holds "$among_all < 1.03 * $(stated_stress)"
}

@test "kin-mds beats SMACOF's stress on the radio playlists" {
    needs_data
    kin-cooccur "$KINDRED_DATA/yes/events.tsv" | kin-affinity -l "$KINDRED_DATA/yes/labels.tsv" >matrix.tsv
    kin-mds --stats stats.tsv matrix.tsv >map.tsv
    holds "$(stated_stress) <= 0.1885 && $(stated_stress) > 0.18"
    kin-mds --classical --stats stats.tsv matrix.tsv >map.tsv
    holds "($(stated_stress) - 0.41) ^ 2 < 0.005 ^ 2"
}

@test "kin-mds refuses NA, no input, and a stats file that it cannot write" {
    rows 'item x' 'a 1' 'b NA' >na.tsv
    refused 1 NA kin-mds na.tsv
    refused 1 kin-mds: kin-mds /dev/null
    refused 2 dims kin-mds --dims 0 na.tsv
    rows 'item x' 'a 1' >matrix.tsv
    refused 1 missing/stats.tsv kin-mds --stats missing/stats.tsv matrix.tsv
}
