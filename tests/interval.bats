#!/usr/bin/env bats
load common

# Runs 1 to N, in no order, in which a's value is the run's number.
numbered_runs() {
    awk -v runs="$1" 'BEGIN { for (i = 0; i < runs; i++) print "item\tx\na\t" i * 37 % runs + 1 }'
}

@test "the ends lie at (runs + 1) times the tail's share" {
    numbered_runs 79 | kin-interval | is_rows 'item category low high' 'a x 2 78'
    numbered_runs 99 | kin-interval | is_rows 'item category low high' 'a x 2.5 97.5'
    numbered_runs 99 | kin-interval --level 0.5 | is_rows 'item category low high' 'a x 25 75'
}

@test "too few runs give Student's prediction interval, within the scale, and a note" {
    # The quantiles are 12.706, 4.303 and 2.776 for 1, 2 and 4 degrees of freedom.
    printf 'item\tx\na\t%s\n' 200 202 | kin-interval 2>err |
        close_to 0.01 - <(rows 'item category low high' 'a x 178.99 223.01')
    grep -q 'at least 39' err
    printf 'item\tx\na\t%s\n' 49 50 51 | kin-interval |
        close_to 0.01 - <(rows 'item category low high' 'a x 45.03 54.97')
    printf 'item\tx\na\t%s\n' 48 49 50 51 52 | kin-interval |
        close_to 0.01 - <(rows 'item category low high' 'a x 45.19 54.81')
    printf 'item\tx\na\t%s\n' 0.4 0.6 | kin-interval | is_rows 'item category low high' 'a x 0 1'
    printf 'item\tx\na\t%s\n' -0.4 0.6 | kin-interval | is_rows 'item category low high' 'a x -1 1'
    numbered_runs 39 | kin-interval 2>err | is_rows 'item category low high' 'a x 1 39'
    [[ ! -s err ]]
}

@test "--estimate stretches an interval by the runs' bias, so that it holds the value" {
    rows 'item x' 'a 50' >above
    rows 'item x' 'a 20' >middle
    rows 'item x' 'a 5' >below
    numbered_runs 39 | sed 's/^item.*/&\nrare\t1/' >runs
    kin-interval --estimate above runs | is_rows 'item category low high' 'a x 1 69'
    kin-interval --estimate middle runs | is_rows 'item category low high' 'a x 1 39'
    kin-interval --estimate below runs | is_rows 'item category low high' 'a x 0 39'
    refused 1 'several matrices' kin-interval --estimate runs runs
}

@test "with --lists, items in few lists do not compete for a core" {
    rows 'item x' 'a 8' 'b 7' 'rare 9' >run
    rows 'item lists' 'a 5' 'b 30' 'rare 4' >lists
    kin-top -n 1 --lists lists run >core
    kin-interval --core core run run | cut -f 3,7 | is_rows 'item kept' 'a 0'
    kin-interval --core core --lists lists run run | cut -f 3,7 | is_rows 'item kept' 'a 1'
    refused 2 '--core' kin-interval --lists lists run run
}

@test "cells are matched by name, and runs that lack one take no part" {
    rows 'item x y' 'b 1 10' 'c 5 NA' >1.tsv
    rows 'item y z x' 'a 7 7 7' 'b 30 4 2' >2.tsv
    rows 'item z x' 'c 1 6' 'b 5 3' >3.tsv
    kin-interval --level 0.3 ./?.tsv >out
    close_to 1e-9 out <(rows 'item category low high' \
        'a x NA NA' 'a y NA NA' 'a z NA NA' 'b x 1.4 2.6' 'b y 11 29' 'b z 4.05 4.95' \
        'c x 5.05 5.95' 'c y NA NA' 'c z NA NA')
}

@test "runs may follow each other in one stream, with their columns in any order" {
    rows 'item 1980 1990' 'a 1 10' 'b 2 20' >1.tsv
    rows 'item 1990 1980' 'a 30 3' 'b 40 4' >2.tsv
    rows 'item 1980 1990' 'a 5 50' 'b 6 60' >3.tsv
    cat ./?.tsv | kin-interval | cmp - <(kin-interval ./?.tsv)
}

@test "--core says how often each item stays in a core of the same size" {
    for run in 1 2 3; do rows 'item x y' 'a 9 1' 'b 8 2' 'c 7 3' >$run.tsv; done
    rows 'item x y' 'a 9 1' 'b 6 2' 'c 7 3' >4.tsv
    rows 'item x y' 'b 5 3' 'c 7 3' >5.tsv
    rows 'item x y' 'a 9 1' 'b 6 2' 'c 7 3' >6.tsv
    rows 'category rank item value' 'x 1 a 9' 'x 2 b 8' 'y 1 c 3' 'z 1 gone 1' >core
    kin-interval --level 0.6 --core core ./?.tsv >out
    close_to 0.001 out <(rows 'category rank item value low high kept stable' \
        'x 1 a 9 9 9 0.833 yes' 'x 2 b 8 5.4 8 0.667 no' 'y 1 c 3 3 3 1 yes' 'z 1 gone 1 NA NA 0 no')
}

@test "bad input is refused" {
    rows 'item x' 'a 1' >good
    rows 'item x' 'a 1' 'b high' >bad
    rows 'category rank item value' 'Rock 1 z 9' >core
    rows 'item x x' 'a 1 2' >twice
    refused 1 'only one run' kin-interval good
    refused 1 'bad:3' kin-interval good bad
    refused 1 'two columns' kin-interval good twice
    refused 1 'kin-interval: ' kin-interval good /dev/null
    refused 1 'no row matches' kin-interval --core core good good
    refused 2 'level' kin-interval --level 95 good good
}

# Each list holds a pair of its own, whose count is then the list's weight.
list_weights() {
    awk 'BEGIN { print "list\titem"; for (i = 0; i < 20000; i++) print i "\ta" i "\n" i "\tb" i }' |
        kin-cooccur -q --baskets --resample "$1" | sed 1d
}

@test "--resample weighs lists by Poisson(1), afresh for each seed" {
    list_weights 1 >1.tsv
    list_weights 2 >2.tsv
    # Chi-squared with 5 degrees of freedom passes 20.5 once in 1,000.
    awk '{ seen[$3 < 5 ? $3 : 5]++ }
        END {
            seen[0] = rest = 20000; seen[0] -= NR; expected = 20000 * exp(-1)
            for (k = 0; k <= 5; k++) {
                if (k == 5) expected = rest
                chi += (seen[k] - expected) ^ 2 / expected
                rest -= expected; expected /= k + 1
            }
            print chi; exit chi > 20.5
        }' 1.tsv
    # The mean product of two independent weights is 1, with a standard error of 0.012.
    awk 'NR == FNR { weight[$1] = $3; next } { mean += weight[$1] * $3 / 20000 }
        END { print mean; exit mean < 0.96 || mean > 1.04 }' 1.tsv 2.tsv
}

# covered TRUTH INTERVALS: the percentage of a matrix's cells off the diagonal that are covered.
covered() {
    awk -F '\t' '
        NR == 1 { split($0, name); next }
        NR == FNR { for (i = 2; i <= NF; i++) truth[$1, name[i]] = $i; next }
        $1 != $2 && ($1, $2) in truth { cells++; hits += $3 <= truth[$1, $2] && truth[$1, $2] <= $4 }
        END { print int(100 * hits / cells) }' "$@"
}

@test "95% intervals cover the population's centralities and correlations" {
    planted-lists 0 60 5 400000
    kin-cooccur -q events.tsv | kin-affinity -q -l labels.tsv >affinity
    kin-centrality affinity >centrality.true
    kin-correlate affinity >correlate.true
    for sample in 1 2 3 4 5 6; do
        planted-lists "$sample" 60 5 3000
        for seed in $(seq 39); do
            kin-cooccur -q -j 1 --resample "$seed" events.tsv | kin-affinity -q -j 1 -l labels.tsv >affinity
            kin-centrality -j 1 affinity >"centrality.$seed.tsv"
            kin-correlate -j 1 affinity >"correlate.$seed.tsv"
        done
        kin-interval centrality.*.tsv >>centrality.95
        kin-interval --level 0.5 centrality.*.tsv >>centrality.50
        kin-interval correlate.*.tsv >>correlate.95
    done
    wide=$(covered centrality.true centrality.95)
    narrow=$(covered centrality.true centrality.50)
    correlations=$(covered correlate.true correlate.95)
    echo "$wide $narrow $correlations"
    ((wide >= 92 && narrow >= 45 && narrow <= 75 && correlations >= 85))
}

learned() {
    kin-cooccur -q -j 1 --baskets "$@" events.tsv | kin-suggest -q -j 1 -l labels.tsv
}

@test "learned intervals hold their own values and, allowing for the bias, the population's" {
    planted-lists 0 100 5 200000
    learned >population
    planted-lists 1 100 5 1000
    learned >estimate
    for seed in $(seq 39); do learned --resample "$seed" >"run.$seed"; done
    kin-interval run.* >plain
    kin-interval --estimate estimate run.* >widened
    echo "$(covered population plain) $(covered population widened)"
    (($(covered estimate widened) == 100))
    (($(covered population widened) >= 88 && $(covered population plain) < 75))
}

@test "with -l, only a category's own items compete for its core" {
    rows 'item Rock' 'a 5' 'b 9' | tee one >two
    rows 'category rank item value' 'Rock 1 a 5' >core
    rows 'item category' 'a Rock' 'b Jazz' >labels.tsv
    kin-interval --core core one two | cut -f 7 | is_rows kept 0
    kin-interval --core core -l labels.tsv one two | cut -f 7 | is_rows kept 1
}
