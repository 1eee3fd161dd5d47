#!/usr/bin/env bats
# A report on labels claims what was planted, and nothing where labels or lists are shuffled.
load common

# shuffled SEED TABLE: with its second column in another order.
shuffled() {
    awk -F '\t' -v OFS='\t' -v state="$1" '
        { item[NR] = $1; label[NR] = $2 }
        END {
            for (i = NR; i > 2; i--) {
                state = state * 48271 % 2147483647; k = 2 + state % (i - 1)
                held = label[i]; label[i] = label[k]; label[k] = held
            }
            for (i = 1; i <= NR; i++) print item[i], label[i]
        }' "$2"
}

@test "shuffled labels give no core, relation, bridge, doubt or suggestion" {
    planted-lists 1 600 12 3000
    for labels in labels both; do
        shuffled 7 $labels.tsv | awk 'NR % 5' >shuffled.tsv
        kin-playlists -q events.tsv shuffled.tsv -o out
        for table in core related opposed bridges contradictions suggestions; do
            (($(wc -l <out/$table.tsv) == 1))
        done
    done
}

@test "shuffled lists tell no category, even where popularity does" {
    planted-lists 5 600 3 6000
    # Low numbers are popular, so most hits are.
    awk -v OFS='\t' 'NR > 1 { $2 = NR < 150 && NR % 4 || NR % 10 == 0 ? "hit" : $2 } 1' labels.tsv >given.tsv
    shuffled 7 events.tsv >noise.tsv
    kin-playlists -q noise.tsv given.tsv -o out
    awk '$1 == "hit" && $7 > 0.7' out/evaluation.tsv | grep -q no$
    for table in core related opposed bridges contradictions suggestions; do
        (($(wc -l <out/$table.tsv) == 1))
    done
    kin-playlists -q events.tsv given.tsv -o out
    cut -f 1 out/core.tsv | LC_ALL=C sort -u | is_rows c0 c1 c2 category
}

@test "by either method, at most one shuffle in forty has a predicted category" {
    planted-lists 2 200 8 1500
    kin-cooccur --baskets events.tsv >pairs
    for seed in $(seq 40); do
        shuffled "$seed" labels.tsv >shuffled.tsv
        kin-suggest -q -l shuffled.tsv --evaluate pairs >"learned.$seed"
        kin-explain -q -l shuffled.tsv --evaluation "paper.$seed" i0 c0 pairs >why
    done
    for method in learned paper; do
        awk '$NF == "yes" && !seen[FILENAME]++ { runs++ } END { exit runs > 1 || NR != 40 * 9 }' $method.*
    done
    kin-explain -q -l labels.tsv --evaluation paper i0 c0 pairs >why
    cut -f 9 paper | uniq | is_rows predicted yes
}

@test "cores hold their own members and likely unlabelled items, and only of predicted categories" {
    planted-lists 3 400 4 6000
    # Every third item has no label, some have a random one as well, and the popular i8 is misfiled.
    awk -v OFS='\t' '$1 == "i8" { $2 = "c3" } NR > 1 && NR % 7 == 0 { $2 = $2 "|random" }
        NR % 3 || $1 == "i8" { print $1, $2 }' labels.tsv >given.tsv
    kin-playlists -q -n 20 events.tsv given.tsv -o out
    cut -f 1 out/core.tsv | LC_ALL=C sort -u | is_rows c0 c1 c2 c3 category
    awk -v OFS='\t' 'NR > 1 { print $3, $1 }' out/core.tsv >core
    run -1 grep -vFxf labels.tsv core
    run -1 grep -w i8 core
    (($(cut -f 1 core | grep -cvFxf <(cut -f 1 given.tsv)) > 10))
    run -1 grep -w random out/{related,opposed}.tsv
    cut -f 1,2 out/contradictions.tsv | is_rows 'item category' 'i8 c3'
}

@test "the paper's report keeps its tables on shuffled labels, and its page claims none of them" {
    planted-lists 4 200 4 1500
    kin-playlists -q --method paper events.tsv labels.tsv -o real
    grep -q 'Most central to' real/index.html
    shuffled 3 labels.tsv >shuffled.tsv
    kin-playlists -q --method paper events.tsv shuffled.tsv -o null
    (($(wc -l <null/core.tsv) == 21))
    cut -f 9 null/evaluation.tsv | uniq | is_rows predicted no
    run -1 grep -o 'Most central to' null/index.html
}
