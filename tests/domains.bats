# The figures in docs/questions.md and the session in docs/tutorial.md, on the real data.
load common

# correlation A B: from correlation.tsv, to two decimals.
correlation() {
    kin-select -F --rows "$1" --cols "$2" correlation.tsv | awk -F '\t' 'NR == 2 { printf "%.2f", $2 }'
}

film_correlations() {
    kin-cooccur --min-rating max "$@" "$KINDRED_DATA/movielens/ratings.csv" |
        kin-affinity -l "$KINDRED_DATA/movielens/movies.csv" | kin-correlate >correlation.tsv
    rows 'genres r' "DA $(correlation Drama Action)" "DF $(correlation Drama Fantasy)" \
        "AF $(correlation Action Fantasy)" "CA $(correlation Children Animation)"
}

@test "MovieLens has the signs of the study's correlations, and their sizes for well-known films" {
    needs_data
    rows 'genres r' 'DA -0.86' 'DF -0.8' 'AF 0.7' 'CA 0.8' >study.tsv
    film_correlations >all.tsv
    # With every film, only the signs agree: Drama and Action is 0.30 off.
    diff <(tr -d .0-9 <study.tsv) <(tr -d .0-9 <all.tsv)
    is_rows 'genres r' 'DA -0.56' 'DF -0.80' 'AF 0.52' 'CA 0.85' <all.tsv
    film_correlations --min-lists 5 >known.tsv
    close_to 0.105 known.tsv study.tsv
    is_rows 'genres r' 'DA -0.96' 'DF -0.87' 'AF 0.78' 'CA 0.75' <known.tsv
}

cores_in_own_aisle() {
    kin-affinity -l aisles.tsv | kin-centrality | kin-top -n 3 | kin-join -l aisles.tsv |
        awk -F '\t' '$1 == $5' | wc -l
}

@test "groceries: related aisles, and cores by counts and by PPMI" {
    needs_data
    ln -s "$KINDRED_DATA/groceries/labels.tsv" aisles.tsv
    kin-cooccur --baskets "$KINDRED_DATA/groceries/events.tsv" >pairs.tsv
    kin-affinity -l aisles.tsv pairs.tsv | kin-correlate >correlation.tsv
    [[ $(correlation detergent perfumery) == 0.75 && $(correlation drinks 'fresh products') == -0.75 ]]
    [[ $(cores_in_own_aisle <pairs.tsv) == 13 ]]
    [[ $(kin-weigh --measure ppmi pairs.tsv | cores_in_own_aisle) == 30 ]]
}

@test "the tutorial's commands print what it shows" {
    needs_data
    FROM=$KINDRED_DATA/yes/original MAKE=true bash "$ROOT/datasets/recipes/yes.sh" .
    sed -n '/^\$ /,/^```/p' "$ROOT/docs/tutorial.md" | grep -v '^```' >shown
    sed -n 's/^\$ //p' shown | while IFS= read -r command; do
        echo "\$ $command"
        bash -o pipefail -c "$command" 2>&1
    done >printed
    [[ $(wc -l <shown) -gt 25 ]]
    close_to 1e-9 shown printed
}
