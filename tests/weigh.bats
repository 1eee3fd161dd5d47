#!/usr/bin/env bats
load common

# The items' sums are a 5, b 5, c 4, d 2, which add up to 16.
four_items() {
    rows 'item1 item2 count' 'a b 4' 'a c 1' 'b c 1' 'c d 2'
}

@test "lift, worked by hand" {
    four_items | kin-weigh --measure lift >out
    close_to 1e-12 out <(rows 'item1 item2 weight' 'a b 2.56' 'a c 0.8' 'b c 0.8' 'c d 4')
}

@test "ppmi is the default, and drops the pairs that meet less often than chance" {
    four_items | kin-weigh >out 2>err
    close_to 1e-6 out <(rows 'item1 item2 weight' 'a b 0.940007' 'c d 1.386294')
    grep -q 'dropped 2 of 4 pairs' err
}

@test "npmi, worked by hand" {
    four_items | kin-weigh --measure npmi >out
    close_to 1e-6 out <(rows 'item1 item2 weight' 'a b 0.678072' 'c d 0.666667')
}

@test "cosine, worked by hand" {
    four_items | kin-weigh --measure cosine >out
    close_to 1e-6 out <(rows 'item1 item2 weight' 'a b 0.8' 'a c 0.223607' 'b c 0.223607' 'c d 0.707107')
}

@test "a pair that meets exactly as often as chance has no ppmi" {
    rows 'item1 item2 count' 'a b 1' 'a c 2' 'b d 2' 'c d 1' 'a d 0' >pairs
    rows 'item1 item2 count' 'a d 1' 'b c 1' >>pairs
    kin-weigh pairs | cut -f 1,2 | is_rows 'item1 item2' 'a c' 'b d'
}

@test "gaps count by the decay, and both directions add up" {
    rows 'item1 item2 d0 d1 d2' 'a b 1 2 0' 'b a 0 4 0' 'a c 1 0 0' 'b c 0 0 4' 'c d 2 0 0' >pairs
    kin-weigh --decay 0.5 --measure lift pairs | cmp - <(four_items | kin-weigh --measure lift)
}

@test "huge and tiny weights give the same measures" {
    for power in e99 e-200; do
        rows 'item1 item2 weight' "a b 4$power" "a c 1$power" "b c 1$power" "c d 2$power" >pairs
        for measure in ppmi npmi cosine lift; do
            kin-weigh --measure "$measure" pairs >out
            close_to 1e-12 out <(four_items | kin-weigh --measure "$measure")
        done
    done
}

@test "kin-affinity reads the weights, which do not depend on the threads" {
    planted-lists 1 300 3 2000
    kin-cooccur events.tsv >pairs
    kin-weigh -j 1 pairs >weights
    kin-weigh -j 3 pairs | cmp - weights
    [[ $(kin-affinity -l labels.tsv weights | wc -l) == 301 ]]
}

@test "bad input is refused" {
    rows 'item1 item2 weight' 'a b 1' 'a c -1' >negative
    refused 1 'negative:3' kin-weigh negative
    rows 'item1 item2 count' 'a b 0' >zero
    refused 1 'kin-weigh: ' kin-weigh zero
    refused 1 'kin-weigh: ' kin-weigh /dev/null
    refused 2 'npmi' kin-weigh --measure jaccard zero
}
