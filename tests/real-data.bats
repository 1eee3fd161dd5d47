load common

# The method written literally in Python, with dense matrices.
oracle() {
    "${PYTHON:-python3}" -B "$ROOT/tests/bench/oracle.py" "$@"
}

needs_oracle() {
    needs_data
    "${PYTHON:-python3}" -c 'import numpy' 2>/dev/null || skip "PYTHON has no numpy"
}

# agrees_with_oracle FOLDER LABELS [OPTION...]
agrees_with_oracle() {
    local events=$KINDRED_DATA/$1/events.tsv labels=$KINDRED_DATA/$1/$2
    kin-cooccur "${@:3}" "$events" >pairs
    oracle pairs "$events" "$labels" "${@:3}" | cmp - pairs
    kin-affinity -l "$labels" pairs >affinity
    close_to 1e-13 affinity <(oracle affinity "$events" "$labels" "${@:3}")
}

@test "yes: affinities are those of the paper's authors' program" {
    needs_data
    local yes=$KINDRED_DATA/yes
    kin-affinity -l "$yes/labels.tsv" "$yes/expected/pairs.tsv" >affinity
    # Their rows and columns are in another order.
    awk -F '\t' 'NR == 1 { for (i = 1; i <= NF; i++) name[i] = $i }
        NR == FNR { next }
        FNR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
        { for (i = 1; i <= NF; i++) printf "%s%s", $at[name[i]], i < NF ? "\t" : "\n" }' \
        affinity "$yes/expected/affinity.tsv" | LC_ALL=C sort >expected
    close_to 1e-13 <(LC_ALL=C sort affinity) expected
}

@test "yes: pairs, affinities, centralities and correlations are the oracle's" {
    needs_oracle
    agrees_with_oracle yes labels.tsv
    local inputs=("$KINDRED_DATA"/yes/{events,labels}.tsv)
    close_to 1e-10 <(kin-correlate affinity) <(oracle correlation "${inputs[@]}")
    # Rounding may break a tie between two items, which moves a rank by 100 / 3274.
    close_to 0.07 <(kin-centrality affinity) <(oracle centrality "${inputs[@]}")
}

@test "yes: 250 tags agree with the oracle" {
    needs_oracle
    agrees_with_oracle yes tags.tsv
}

@test "movielens agrees with the oracle" {
    needs_oracle
    agrees_with_oracle movielens labels.tsv --min-rating 5
}

@test "groceries agree with the oracle" {
    needs_oracle
    agrees_with_oracle groceries labels.tsv --baskets
}

@test "movielens as published reads as its clean tables" {
    needs_data
    cd "$KINDRED_DATA/movielens"
    kin-cooccur --min-rating max ratings.csv | kin-affinity -l movies.csv |
        cmp - <(kin-cooccur --min-rating 5 events.tsv | kin-affinity -l labels.tsv)
}

@test "movietweetings as published reads as its clean tables" {
    needs_data
    cd "$KINDRED_DATA/tweetings"
    kin-cooccur --min-rating 10 ratings.dat | kin-affinity -l movies.dat --label-columns item=1,category=3 |
        cmp - <(kin-cooccur --min-rating 10 events.tsv | kin-affinity -l labels.tsv)
}
